"""Sizes past which the referee refuses at once. All lie far beyond real play."""

RECORD_BYTES = 4_000_000
RECORD_LINES = 100_000
LINE_CHARACTERS = 20_000
ORDER_CHARACTERS = 5_000
RULE_LINE_CHARACTERS = 400
SHORT_ORDER_CHARACTERS = 300
"""For every order but a list of units."""
TURN_LINES = 2_000
"""In the head, and in one turn of a written record."""
LIVE_ORDERS = 600
"""In one turn at a live table, apart from those that it takes to finish it."""
STANDING_ORDERS = 300
"""That one side gives in one turn at a live table. Each adds a line to the record."""
CORRECTIONS = 200
"""In one game."""
WAYPOINTS = 12
COUNT = 999
"""Of one kind of unit in one order, of research dice, of a bid and of a game's rounds."""
UNITS = 5_000
"""On the board and waiting to be placed."""
CARRYING_SHIPS = 150
"""Transports and carriers among them."""
FAULTY_LINES = 50
"""Then reading stops: each costs a search for what it may have meant."""
UNLIMITED = 999
"""The output of a factory that has no limit."""
CASH = 99_999
PLANNED_ROUND = 100
"""The latest round of a battle that an instruction may name ahead of time."""
BLOODLESS_ROUNDS = 200
"""Also re-rolls on a chart. Fair dice fail this often in a row less than once in 10**15."""
