"""`python -m tools.stored_club`: a small club, kept so that every later version must open it."""
