"""Dice for games that are played elsewhere."""
