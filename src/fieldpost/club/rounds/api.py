"""The JSON routes of a simultaneous game's page, under `/games/N/rounds/`.

A page gets `state` (a `state.State`, whose `view` is an `allied.live.view.View`), and again
whenever `/games/N/live` names another step or stage. It keeps the player's orders as text: a
click or a card's form adds a line. `preview` says what the text comes to, and `orders` stores it.
`orders`, `vote`, `resign` and `take` answer with the new state. `<round>/state` is an earlier
round, and `log` the public account of them all. Talk has its own routes (`talk.api`), where each
other player is a channel. Refusals are as in `games.api`; 409 means that the round is over.
"""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from fieldpost.club.games.api import Count, NoSuchGame, answered, read_sent, sender
from fieldpost.club.games.renewed import require_not_lost
from fieldpost.club.games.state import History, numbered
from fieldpost.club.members.access import signed_in
from fieldpost.club.members.models import Member
from fieldpost.club.rounds import play, replacing, votes
from fieldpost.club.rounds.models import Motion, Sitting
from fieldpost.club.rounds.state import Past, State, seat_of, state_of
from fieldpost.tables.simultaneous import Preview


class Typed(Struct):
    text: str


class Sent(Struct):
    round: Count
    text: str | None = None
    """All the round's orders. Without it, they stay as they are."""
    ready: bool | None = None
    step: Count | None = None
    """Of the state that it answers. It only tells a round from one that a restore has lost."""


class Voted(Struct):
    round: Count
    motion: Motion
    agrees: bool = True
    step: Count | None = None


class Taken(Struct):
    seat: str


def route(view: Callable[..., Struct]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, number: int, **parts: int) -> HttpResponse:
        sitting = _started(number)

        def body() -> Struct:
            if sitting is None:
                raise NoSuchGame("no-game", f"No simultaneous game {number} has started.")
            return view(request, sitting, **parts)

        return answered(body, sitting.game if sitting else None)

    return answer


@require_safe
@route
def state(request: HttpRequest, sitting: Sitting) -> State:
    return state_of(sitting, signed_in(request))


@require_safe
@route
def past(request: HttpRequest, sitting: Sitting, round_: int) -> Past:
    if round_ > sitting.round:
        raise NoSuchGame("no-round", f"{sitting} has rounds 0 to {sitting.round}.")
    return Past(round_, sitting.table(round_).view(seat_of(sitting, signed_in(request))))


@require_safe
@route
def log(request: HttpRequest, sitting: Sitting) -> History:
    return History(numbered(sitting.game.log.all()))


@require_POST
@route
def preview(request: HttpRequest, sitting: Sitting) -> Preview:
    """It changes nothing, and is a POST to keep secret orders out of addresses and logs."""
    return play.preview(sitting, sender(request), read_sent(request, Typed).text)


@require_POST
@route
def orders(request: HttpRequest, sitting: Sitting) -> State:
    member, sent = sender(request), read_sent(request, Sent)
    require_not_lost(sitting.game, sent.step)
    play.send(sitting.pk, member, sent.round, text=sent.text, ready=sent.ready)
    return _afresh(sitting, member)


@require_POST
@route
def vote(request: HttpRequest, sitting: Sitting) -> State:
    member, voted = sender(request), read_sent(request, Voted)
    require_not_lost(sitting.game, voted.step)
    votes.cast(sitting.pk, member, voted.round, voted.motion, agrees=voted.agrees)
    return _afresh(sitting, member)


@require_POST
@route
def resign(request: HttpRequest, sitting: Sitting) -> State:
    """It cannot be taken back, so a page asks first."""
    replacing.resign(sitting.pk, member := sender(request))
    return _afresh(sitting, member)


@require_POST
@route
def take(request: HttpRequest, sitting: Sitting) -> State:
    member = sender(request)
    replacing.take_over(sitting.pk, member, read_sent(request, Taken).seat)
    return _afresh(sitting, member)


def _started(number: int) -> Sitting | None:
    started = Sitting.objects.filter(game__number=number, game__started_at__isnull=False)
    return started.select_related("game").first()


def _afresh(sitting: Sitting, member: Member) -> State:
    return state_of(Sitting.objects.select_related("game").get(pk=sitting.pk), member)
