"""Sizes past which the referee refuses at once. All lie far beyond real play."""

RECORD_BYTES = 4_000_000
RECORD_LINES = 100_000
LINE_CHARACTERS = 20_000
ORDER_CHARACTERS = 5_000
COUNT = 999
"""Of one kind of unit in one order, of research dice, of a bid and of a game's rounds."""
UNITS = 5_000
"""On the board and waiting to be placed."""
CASH = 99_999
PLANNED_ROUND = 100
"""The latest round of a battle that an instruction may name ahead of time."""
BLOODLESS_ROUNDS = 200
"""Fair dice miss this often in a row less than once in 10**15 battles."""
