"""Taking back, re-rolling and editing a refereed game, by agreement or by a ruling."""
