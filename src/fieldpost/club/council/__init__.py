"""Conduct, sanctions, leaving and coming back, and the members' votes on rules."""
