"""After a restore: new secrets for all chance that is still to come."""
