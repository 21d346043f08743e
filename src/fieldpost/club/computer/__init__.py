"""Games with the computer: opening them, and its moves."""
