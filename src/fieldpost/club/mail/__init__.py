"""Mail going out: written to the database with its cause, and delivered later."""
