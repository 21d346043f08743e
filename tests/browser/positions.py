"""Games that begin from a position, for choices that real dice would take many turns to reach."""

from collections.abc import Sequence

from msgspec.structs import replace

from fieldpost.referee import replay
from fieldpost.referee.live.stored import load
from fieldpost.referee.live.table import RefereedTable
from tests.club.server import Club, Player

LATEST = "game_id = ? AND chapter = ''"


def open_position(
    club: Club, axis: Player, allies: Player, edition: str, head: str, options: Sequence[str] = ()
) -> int:
    """`head` is the lines of a record's head, from its `Start:`. Play opens at research."""
    game = club.open_game(axis, allies, options, edition)
    [(body,)] = club.sql(f"SELECT body FROM games_snapshot WHERE {LATEST}", game)
    stored = load(body.encode())
    text = RefereedTable(stored).record(()).removesuffix("Pause\n") + head.strip()
    table = RefereedTable(replace(stored, state=replay(text).game.state))
    club.sql(f"UPDATE games_snapshot SET body = ? WHERE {LATEST}", table.snapshot().decode(), game)
    return game
