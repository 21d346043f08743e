"""The JSON API under `/api/`, and members' tokens for it."""
