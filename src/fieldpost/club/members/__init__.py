"""Members, their accounts, and the first administrator."""
