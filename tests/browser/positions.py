"""Games that begin from a position, for choices that real dice would take many turns to reach."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from fieldpost.referee import replay
from fieldpost.referee.live.stored import load
from fieldpost.referee.live.table import RefereedTable
from tests.club.server import PATIENCE_SECONDS, Club, Player

LATEST = "game_id = ? AND chapter = ''"


def open_position(
    club: Club, axis: Player, allies: Player, edition: str, head: str, options: Sequence[str] = ()
) -> int:
    """`head` is the lines of a record's head, from its `Start:`. Play opens at research."""
    game = club.open_game(axis, allies, options, edition)
    (path,) = club.data.glob("*.sqlite3")
    with closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)) as database:
        (body,) = database.execute(f"SELECT body FROM games_snapshot WHERE {LATEST}", [game])
        stored = load(body[0].encode())
        text = RefereedTable(stored).record(()).removesuffix("Pause\n") + head.strip()
        table = RefereedTable(replace(stored, state=replay(text).game.state))
        database.execute(
            f"UPDATE games_snapshot SET body = ? WHERE {LATEST}", [table.snapshot().decode(), game]
        )
    return game
