"""A table that is not the game's own, told as the board expects to be told of a game."""

from collections.abc import Collection, Sequence

import msgspec

from fieldpost.club.games.models import Game
from fieldpost.club.games.state import Ending, State
from fieldpost.tables import Entry, Table


def numbered(entries: Sequence[Entry], last: int) -> list[dict[str, object]]:
    return [
        {"number": number, **msgspec.structs.asdict(entry)}
        for number, entry in enumerate(entries, last - len(entries) + 1)
    ]


def state_at(
    game: Game, table: Table, seats: Collection[str], entries: Sequence[Entry], last_entry: int
) -> State:
    """`entries` are the latest, up to `last_entry`."""
    return State(
        game=game.number,
        stage=Game.Stage.RUNNING,
        ending=Ending(table.status, "", "", at_the_table=True) if table.winner else None,
        step=table.step,
        status=table.status,
        winner=table.winner,
        seats=list(seats),
        players={seat.name: seat.member.nickname for seat in game.seats.select_related("member")},
        teams={side.name: [member.nickname for member in side.players] for side in game.sides()},
        partners=[],
        waiting_for=table.waiting_for,
        view=table.last_view(seats, table.winner) if table.winner else table.view(seats),
        entries=numbered(entries, last_entry),
        last_entry=last_entry,
        open_entries=table.open_entries,
    )
