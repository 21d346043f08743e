"""Stepping through a game, and its charts."""
