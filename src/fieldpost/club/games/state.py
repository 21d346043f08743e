"""What a viewer is told about a game. It is all that the game page knows."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from fieldpost.club.games import rows
from fieldpost.club.games.models import Game, LogEntry
from fieldpost.club.members.models import Member
from fieldpost.tables import Entry, Table

WINDOW = 100
"""How many entries are given at a time to someone who has not said which they have."""


class Ending(Struct):
    result: str
    how: str
    note: str
    at_the_table: bool
    """Whether the last entry tells of it."""


class State(Struct):
    game: int
    stage: str
    ending: Ending | None
    """The club's word, which stands above the table's: a game can be forfeited or ruled on."""
    step: int
    status: str
    winner: str | None
    seats: list[str]
    """The viewer's."""
    players: dict[str, str]
    """Each seat's nickname."""
    teams: dict[str, list[str]]
    """Each side's nicknames."""
    partners: list[str]
    """The others in the viewer's team."""
    waiting_for: tuple[str, ...]
    view: Struct
    entries: list[dict[str, Any]]
    """Locked entries, oldest first: the fields of an `Entry`, and its `number`."""
    last_entry: int
    open_entries: tuple[Entry, ...]
    refusal: dict[str, Any] | None = None
    notes: list[dict[str, Any]] = []
    """On the orders that this state answers."""
    computers: list[str] = []
    """The seats that the computer holds."""


class History(Struct):
    entries: list[dict[str, Any]]


def seats_in_play(game: Game, viewer: Member | None) -> list[str]:
    """The seats that the viewer can give orders for."""
    return [] if game.is_over else game.seats_of(viewer)


def state_of(game: Game, viewer: Member | None, after: int | None) -> State:
    game.held_players = game.held_players or rows.players(game.number)
    latest, seats = rows.latest(game), rows.seats(game.number)
    table, members = latest.table, {part.member_id: part.member for part in game.held_players}
    own = [seat.name for seat in seats if viewer and seat.is_held_by(viewer)]
    sides, player = game.sides(), game.player(viewer)
    team = game.side(player.team).players if player else []
    winner = game.winner if game.counts else None
    if after is None:
        after = latest.last_entry - WINDOW
    log = rows.entries(game.number, after, latest.last_entry) if after < latest.last_entry else ()
    return State(
        game=game.number,
        stage=game.stage,
        ending=_ending(game, table) if game.is_over else None,
        step=table.step,
        status=game.result or table.status,
        winner=winner,
        seats=own,
        players={seat.name: members[seat.member_id].nickname for seat in seats},
        teams={side.name: [member.nickname for member in side.players] for side in sides},
        partners=[member.nickname for member in team if member != viewer],
        waiting_for=() if game.is_over else table.waiting_for,
        view=table.last_view(own, winner) if game.is_over else table.view(own),
        entries=numbered(log),
        last_entry=latest.last_entry,
        open_entries=table.open_entries,
        computers=[seat.name for seat in seats if members[seat.member_id].is_computer],
    )


def _ending(game: Game, table: Table) -> Ending:
    at_the_table = game.counts and table.winner == game.winner and not game.ending_note
    return Ending(game.result, game.how_it_ended, game.ending_note, at_the_table)


def history_of(game: Game, before: int) -> History:
    return History(numbered(game.log.filter(number__lt=before).reverse()[:WINDOW])[::-1])


def numbered(log: Iterable[LogEntry]) -> list[dict[str, Any]]:
    return [{"number": row.number, **msgspec.structs.asdict(row.entry)} for row in log]
