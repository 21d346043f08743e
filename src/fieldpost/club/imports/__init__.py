"""Bringing an old ladder's members and results over from spreadsheets."""
