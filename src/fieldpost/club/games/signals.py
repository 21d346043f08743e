"""How ladders, tournaments, clocks and play by mail hear of games, which know nothing of them.

Each is sent inside the transaction that made the change, with `Game` as its sender.
"""

from django.dispatch import Signal

results_changed = Signal()
"""`games` have ended in any way, or had their results corrected, nulled or restored. With
`quietly`, the sender itself writes to the players about results and ratings."""

numbered = Signal()
"""`game` is new, and waits for its players to report in."""

started = Signal()
"""The board of `game` has been set up, and takes orders."""

dispute_changed = Signal()
"""The results of `games` have been disputed, or upheld. They are as they were."""

moved = Signal()
"""`member` has done something in `game` that others can see: reported in, given an order or
announced a move. It `is_minor` if it only goes on with what they did moments ago."""

played = Signal()
"""The board of `game` has been set up or has changed. Its log had reached `after` before.
With `part_done` there is something to report, and `by_letter` says that it came by mail.
Of a run of minor orders, only one in half a minute is told."""

awaited = Signal()
"""The board of `game` has begun to wait for `member`, who did not bring that about."""

addressing = Signal()
"""A letter about `game` is being written to `member`. The receiver gives its `Thread`."""
