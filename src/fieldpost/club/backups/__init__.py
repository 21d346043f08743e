"""A whole club in one file, and back again into either kind of database."""
