"""Who holds which office, and the public log of what officers do."""
