"""The rows that every order and every look at a game read and write, by prepared queries."""

from datetime import datetime

from django.db.models import QuerySet

from fieldpost.club.database import prepared
from fieldpost.club.games.models import Game, LogEntry, Player, Seat, Snapshot, Submission


def game(number: int) -> Game | None:
    return next(iter(_game(number)), None)


def locked_game(number: int) -> Game:
    """With its dice and its players."""
    for found in _locked_game(number):
        found.held_players = players(number)
        return found
    raise Game.DoesNotExist


def latest(game: Game) -> Snapshot:
    (snapshot,) = _latest(game.number)
    snapshot.game = game
    return snapshot


@prepared.query
def _game(number: int) -> QuerySet[Game]:
    return Game.objects.filter(number=number)


@prepared.query
def _locked_game(number: int) -> QuerySet[Game]:
    locking = Game.objects.select_for_update(of=["self"], no_key=True)
    return locking.filter(number=number).select_related("dice")


@prepared.query
def _latest(game: int) -> QuerySet[Snapshot]:
    return Snapshot.objects.filter(game=game, chapter=Snapshot.LATEST)


@prepared.query
def latest_with_game(game: int) -> QuerySet[Snapshot]:
    return Snapshot.objects.filter(game=game, chapter=Snapshot.LATEST).select_related("game")


@prepared.query
def players(game: int) -> QuerySet[Player]:
    return Player.objects.filter(game=game).select_related("member")


@prepared.query
def seats(game: int) -> QuerySet[Seat]:
    return Seat.objects.filter(game=game)


@prepared.query
def submissions(game: int, member: int, key: str) -> QuerySet[Submission]:
    return Submission.objects.filter(game=game, member=member, key=key)


@prepared.query
def entries(game: int, after: int, last: int) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(game=game, number__gt=after, number__lte=last)


@prepared.update
def store_snapshot(pk: int, last_entry: int, body: str) -> prepared.Change:
    return Snapshot.objects.filter(pk=pk), {"last_entry": last_entry, "body": body}


@prepared.update
def store_move(game: int, step: int, status: str, at: datetime) -> prepared.Change:
    moved = {"step": step, "status": status, "moved_at": at, "has_begun": True}
    return Game.objects.filter(number=game), moved


@prepared.update
def store_seat(pk: int, to_move: bool) -> prepared.Change:
    return Seat.objects.filter(pk=pk), {"to_move": to_move}
