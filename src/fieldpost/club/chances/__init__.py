"""The odds of the attacks on a game's board, and the luck of its dice."""
