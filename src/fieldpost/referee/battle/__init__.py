"""Battles, raids and what they win."""
