"""The pages of the dice server."""
