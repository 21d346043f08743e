"""How often anyone may do a thing."""
