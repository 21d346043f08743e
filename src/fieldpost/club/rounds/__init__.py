"""Games in which three or more play for themselves, and all write their orders at once."""
