"""Live play: the table that the club keeps, and what each player sees and may choose."""
