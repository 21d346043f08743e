"""What has happened in a game of any edition, and the proof of it."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Path, Query
from pydantic import Field

from fieldpost import proof, tables
from fieldpost.club.api.finding import board_of, game_numbered, no_board
from fieldpost.club.api.routing import Routes
from fieldpost.club.api.shapes import Answer, Asked, Count, Id, Limit, Paging, Power
from fieldpost.club.games import export
from fieldpost.club.games.models import Game, Snapshot
from fieldpost.club.limits import clients, rates
from fieldpost.club.rounds import export as allied
from fieldpost.refusal import Refusal

routes = Routes("Games")


class Entry(Answer):
    """One order and what came of it; in Allied, a round or an announcement."""

    number: int
    """From 1."""
    locked: bool
    """If not, it may yet be undone, and another entry may get its number."""
    seat: Power
    """Who gave the order. Empty if nobody did."""
    chapter: Annotated[str, Field(examples=["USSR turn 1"])]
    """The turn or round."""
    lines: list[str]
    """What it adds to the record."""
    report: list[str]
    """What happened, in sentences."""
    back_to: int | None
    """For a take-back or a re-roll, the first of the entries before it that no longer count."""


class History(Answer):
    """A stretch of a game's public history."""

    total: int
    """The number of the game's last entry."""
    entries: list[Entry]
    """The oldest first."""


class Record(Answer):
    """A text that the club has signed."""

    text: str
    """Save it as UTF-8, and `fieldpost verify` checks its signature and every roll."""


class GameRoll(Answer):
    """All the dice that one order caused."""

    number: int
    """From 1."""
    attacker: Annotated[list[int], Field(examples=[[1, 6, 3]])]
    """The faces of the power on the move."""
    defender: list[int]
    """The other side's."""
    link: str
    """The link of the dice chain that it revealed."""
    digest: str
    """Of the record up to it."""
    line: int
    """Where it stands in the record, from 1."""


class GameRolls(Answer):
    """A page of a game's rolls, each checked against its chain and the record for this answer."""

    total: int
    """On all pages."""
    rolls: list[GameRoll]
    """The oldest first. Those that a correction took back are among them."""
    fault: str | None
    """Null if every roll is right. Otherwise the list stops before the one that this is about."""


class Stretch(Asked):
    after: Count = 0
    """The number of the last locked entry that you have."""
    limit: Limit = 100
    """The most to give."""


@routes.get("/games/{int:number}/history", 409)
def get_history(request: HttpRequest, number: Path[Id], asked: Query[Stretch]) -> History:
    """What has happened.

    It is the same for everyone, and holds no secret.
    """
    game = _refereed(number)
    unlocked: tuple[tables.Entry, ...] = ()
    if game.is_simultaneous:
        last = game.log.count()
    else:
        latest = game.snapshots.get(chapter=Snapshot.LATEST)
        last, unlocked = latest.last_entry, latest.table.open_entries
    rows = game.log.filter(number__gt=asked.after, number__lte=last)[: asked.limit]
    entries = [_entry(row.number, row.entry, locked=True) for row in rows]
    entries += (
        _entry(n, one, locked=False) for n, one in enumerate(unlocked, last + 1) if n > asked.after
    )
    return History(last + len(unlocked), entries[: asked.limit])


@routes.get("/games/{int:number}/record", 409)
def export_game(request: HttpRequest, number: Path[Id]) -> Record:
    """Export the signed record.

    Secrets are sealed in it until the game is over.
    """
    game = _refereed(number)
    if game.is_simultaneous:
        return Record(allied.signed_record(game.sitting))
    return Record(export.signed_record(game))


@Routes("Dice").get("/games/{int:number}/rolls", 409, 429)
def list_game_rolls(request: HttpRequest, number: Path[Id], asked: Query[Paging]) -> GameRolls:
    """The referee's rolls in a game of Axis & Allies."""
    rates.HEAVY_PAGES.take(clients.asker(request))
    checked: list[proof.CheckedRoll] = []
    record, fault = export.signed_record(board_of(number)[0]), None
    try:
        checked.extend(proof.check_rolls(record))
    except Refusal as refusal:
        fault = refusal.message
    rolls = [
        GameRoll(
            number=one.roll.number,
            attacker=one.roll.faces["attacker"],
            defender=one.roll.faces["defender"],
            link=one.roll.link.hex(),
            digest=one.digest.hex(),
            line=one.line,
        )
        for one in checked[asked.window]
    ]
    return GameRolls(len(checked), rolls, fault)


def _refereed(number: int) -> Game:
    game = game_numbered(number)
    if game.kind != Game.Kind.REFEREED or not game.started_at:
        raise no_board(game)
    return game


def _entry(number: int, entry: tables.Entry, *, locked: bool) -> Entry:
    back_to = entry.correction.back_to if entry.correction else 0
    lines, report = list(entry.lines), list(entry.report)
    return Entry(number, locked, entry.seat, entry.chapter, lines, report, back_to or None)
