"""Mail coming in: by a listener of our own, or fetched from a mailbox."""
