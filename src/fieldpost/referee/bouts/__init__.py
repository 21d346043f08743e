"""Battles of games that are played elsewhere: fought step by step, or read from plain dice."""
