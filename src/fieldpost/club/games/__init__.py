"""Stored games: their log, their dice, and the routes that the game page plays through."""
