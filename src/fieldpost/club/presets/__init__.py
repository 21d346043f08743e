"""Picking house rules for a game or a ladder, and the sets of them that members keep."""
