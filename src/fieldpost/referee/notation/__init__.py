"""The game record: reading it forgivingly, and writing it one way."""
