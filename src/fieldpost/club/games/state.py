"""What a viewer is told about a game. It is all that the game page knows."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from fieldpost.club.games.models import Game, LogEntry, Snapshot
from fieldpost.club.members.models import Member
from fieldpost.tables import Entry

WINDOW = 100
"""How many entries are given at a time to someone who has not said which they have."""


class State(Struct):
    game: int
    step: int
    status: str
    winner: str | None
    seats: list[str]
    """The viewer's."""
    players: dict[str, str]
    """Each seat's nickname."""
    waiting_for: tuple[str, ...]
    view: Struct
    entries: list[dict[str, Any]]
    """Locked entries, oldest first: the fields of an `Entry`, and its `number`."""
    last_entry: int
    open_entries: tuple[Entry, ...]
    refusal: dict[str, Any] | None = None


class History(Struct):
    entries: list[dict[str, Any]]


def state_of(game: Game, viewer: Member | None, after: int | None) -> State:
    latest = game.snapshots.get(chapter=Snapshot.LATEST)
    table, seats = latest.table, list(game.seats.select_related("member"))
    own = [seat.name for seat in seats if viewer and seat.is_held_by(viewer)]
    if after is None:
        after = latest.last_entry - WINDOW
    return State(
        game=game.number,
        step=table.step,
        status=table.status,
        winner=table.winner,
        seats=own,
        players={seat.name: seat.member.nickname for seat in seats if seat.member},
        waiting_for=table.waiting_for,
        view=table.view(own),
        entries=_numbered(game.log.filter(number__gt=after, number__lte=latest.last_entry)),
        last_entry=latest.last_entry,
        open_entries=table.open_entries,
    )


def history_of(game: Game, before: int) -> History:
    return History(_numbered(game.log.filter(number__lt=before).reverse()[:WINDOW])[::-1])


def _numbered(log: Iterable[LogEntry]) -> list[dict[str, Any]]:
    return [{"number": row.number, **msgspec.structs.asdict(row.entry)} for row in log]
