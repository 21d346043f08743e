"""The JSON routes of the game page.

A refusal is `{"refusal": {"kind", "rule", "message", "line", "link"}}`, with the status 400 (the
request is malformed), 401 (signed out), 403 (not a player), 404, 409 (stale), 413 (too large) or
422 (the referee said no). `link` leads to the rule, once the request has reached a game.
A state with a `refusal` in it means that the orders were played up to that line.
"""

import re
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse, RawPostDataException
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from fieldpost.club.games import play, rows, teams, turns
from fieldpost.club.games.models import Game
from fieldpost.club.games.state import History, State, history_of, seats_in_play, state_of
from fieldpost.club.guards import refusal_fields
from fieldpost.club.members.access import Forbidden, signed_in
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal, Unreadable
from fieldpost.tables import Note, Review

MAX_UNITS = 1000

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Sent(Struct):
    step: Count
    key: str


class SentOrders(Sent):
    text: str


class SentUndo(Sent):
    number: Count


class Draft(Struct):
    text: str


class Checked(Struct):
    """A `Review` whose faults are linked to their rules."""

    faults: list[dict[str, Any]]
    notes: tuple[Note, ...]
    reading: str


S = TypeVar("S", bound=Struct)


class Malformed(Unreadable):
    """A request that the game page would never make."""


class SignedOut(Refusal):
    """Orders from a browser in which nobody is signed in."""


class NoSuchGame(Refusal):
    """The number of no game that has started."""


STATUSES = {
    Malformed: 400,
    SignedOut: 401,
    teams.NotAPlayer: 403,
    Forbidden: 403,
    NoSuchGame: 404,
    play.Stale: 409,
}


def game_route(view: Callable[[HttpRequest, Game], Struct]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, number: int) -> HttpResponse:
        game = rows.game(number)

        def body() -> Struct:
            if game is None or not game.has_board:
                raise NoSuchGame(
                    "no-game", f"No refereed game with the number {number} has started."
                )
            return view(request, game)

        return answered(body, game)

    return answer


def answered(make: Callable[[], Struct], game: Game | None) -> HttpResponse:
    body: object
    try:
        body, status = make(), 200
    except Refusal as refusal:
        body = {"refusal": _linked(refusal_fields(refusal), game)}
        status = STATUSES.get(type(refusal), 422)
    return HttpResponse(
        msgspec.json.encode(body),
        status=status,
        content_type="application/json",
        headers={"Cache-Control": "no-store"},
    )


@require_safe
@game_route
def state(request: HttpRequest, game: Game) -> State:
    return state_of(game, signed_in(request), entries_after(request))


@require_safe
@game_route
def history(request: HttpRequest, game: Game) -> History:
    return history_of(game, whole_number(request.GET.get("before", ""), "before"))


@require_safe
@game_route
def offers(request: HttpRequest, game: Game) -> Struct:
    table = rows.latest(game).table
    return table.offers(seats_in_play(game, signed_in(request)), chosen_units(request))


@require_safe
@game_route
def standing(request: HttpRequest, game: Game) -> Struct:
    table = rows.latest(game).table
    return table.standing_choices(
        seats_in_play(game, signed_in(request)), request.GET.get("space", "")
    )


@require_POST
@game_route
def orders(request: HttpRequest, game: Game) -> State:
    sent = read_sent(request, SentOrders)
    return _submit(request, game, sent, sent.text)


@require_POST
@game_route
def check(request: HttpRequest, game: Game) -> Checked:
    """It changes nothing, and is a POST to keep secret orders out of addresses and logs."""
    text, member = read_sent(request, Draft).text, sender(request)
    review = review_of(game, member, text)
    faults = [_linked(msgspec.structs.asdict(fault), game) for fault in review.faults]
    return Checked(faults, review.notes, review.reading)


def review_of(game: Game, member: Member, text: str) -> Review:
    teams.require_player(game, member)
    turns.require_running(game)
    table = rows.latest(game).table
    return table.review(teams.require_seats(game, member), text, typed=True)


@require_POST
@game_route
def undo(request: HttpRequest, game: Game) -> State:
    sent = read_sent(request, SentUndo)
    return _submit(request, game, sent, play.Undo(sent.number))


def _submit(request: HttpRequest, game: Game, sent: Sent, what: str | play.Undo) -> State:
    member, after = sender(request), entries_after(request)
    submission = play.submit(game.number, member, what, step=sent.step, key=sent.key)
    refusal = submission.refusal and _linked(submission.refusal, game)
    state = state_of(submission.game, member, after)
    return msgspec.structs.replace(state, refusal=refusal, notes=submission.notes)


def sender(request: HttpRequest) -> Member:
    if not (member := signed_in(request)):
        raise SignedOut("signed-out", "Sign in to give orders.")
    return member


def _linked(refusal: dict[str, Any], game: Game | None) -> dict[str, Any]:
    if not game:
        return refusal | {"link": None}
    if refusal["rule"] in game.edition_info.house_rules:
        return refusal | {"link": f"{reverse('rules:house')}#{refusal['rule']}"}
    return refusal | {"link": f"{reverse('rules:edition', args=[game.edition])}#{refusal['rule']}"}


def read_sent(request: HttpRequest, form: type[S]) -> S:
    try:
        return msgspec.json.decode(request.body, type=form)
    except RawPostDataException:
        cause = "This is a form"
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = str(error)
    fields = ", ".join(form.__struct_fields__)
    raise Malformed("request", f"Send a JSON object with {fields}. {cause}.")


def chosen_units(request: HttpRequest) -> list[int]:
    units = request.GET.get("units", "").split(",")
    if len(units) > MAX_UNITS:
        raise Malformed("limit", f"Choose at most {MAX_UNITS:,} units.")
    return [whole_number(unit, "units") for unit in units]


def entries_after(request: HttpRequest) -> int | None:
    return whole_number(request.GET["after"], "after") if "after" in request.GET else None


def whole_number(text: str, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Malformed("request", f"`{name}` takes whole numbers, not {text[:20]!r}.")
    return int(text)
