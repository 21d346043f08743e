"""Backing a club up, and restoring it."""
