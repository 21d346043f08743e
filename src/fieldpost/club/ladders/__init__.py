"""Ladders: challenges, matches, the ledger of ratings, standings."""
