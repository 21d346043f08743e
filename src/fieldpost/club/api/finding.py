"""From the names and numbers in a request to the club's rows."""

from django import forms

from fieldpost.allied.live.view import View
from fieldpost.club.api.refusals import NoBoard, NotFound
from fieldpost.club.games.models import Game, Snapshot
from fieldpost.club.lobby.forms import member_called
from fieldpost.club.members.models import Member
from fieldpost.club.rounds.models import Sitting
from fieldpost.club.rounds.state import seat_of
from fieldpost.referee.live.table import RefereedTable
from fieldpost.refusal import Refusal


def no_game(number: int) -> NotFound:
    return NotFound(f"The club has no game {number}.")


def game_numbered(number: int) -> Game:
    try:
        return Game.objects.get(number=number)
    except Game.DoesNotExist:
        raise no_game(number) from None


def board_of(number: int) -> tuple[Game, RefereedTable]:
    """A game of two sides and its table, as one query sees them."""
    try:
        latest = Snapshot.objects.select_related("game").get(game=number, chapter=Snapshot.LATEST)
    except Snapshot.DoesNotExist:
        raise no_board(game_numbered(number)) from None
    assert isinstance(latest.table, RefereedTable)
    return latest.game, latest.table


def sitting_of(number: int) -> Sitting:
    """An Allied game that has started."""
    game = game_numbered(number)
    if not game.is_simultaneous or not game.started_at:
        raise no_board(game)
    return game.sitting


def allied_view(sitting: Sitting, viewer: Member | None, round_: int | None = None) -> View:
    view = sitting.table(round_).view(seat_of(sitting, viewer))
    assert isinstance(view, View)
    return view


def no_board(game: Game) -> NoBoard:
    if game.kind == Game.Kind.REPORTED:
        return NoBoard(f"{game} is played elsewhere, and has no board here.")
    if not game.started_at:
        return NoBoard(f"{game} has not started.")
    address = f"/api/{'allied/' * game.is_simultaneous}games/{game.number}/view"
    return NoBoard(f"{game} is a game of {game.edition_info.title}: see {address}.")


def member_named(nickname: str) -> Member:
    try:
        return member_called(nickname)
    except forms.ValidationError as error:
        raise Refusal("nickname", error.messages[0]) from None
