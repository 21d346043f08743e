"""The ladder of a simultaneous game. It has no challenges: every rated game counts."""
