"""Orders and records as text, read and written."""
