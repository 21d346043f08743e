"""How a view has odds worked out: in another process, so that no other player waits for them."""

import hashlib
import pickle
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from threading import Thread
from typing import TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, JsonResponse

from fieldpost.club.calculator.lanes import Lane, NotYet
from fieldpost.club.calculator.process import opened
from fieldpost.club.calculator.relay import FarLane, Relay
from fieldpost.club.guards import refusal_fields
from fieldpost.club.limits import clients, rates
from fieldpost.odds import exact
from fieldpost.odds.clash import Clash, strength

Answer = TypeVar("Answer")

LANES = {
    "ordinary": Lane(places=64, share=8, seconds=20, niceness=0),
    "large": Lane(places=8, share=1, seconds=90, niceness=3, idle_seconds=900),
}
MOST_ON_LAND, MOST_AT_SEA = 250, 70
"""Units of both sides in an ordinary question."""
MOST_AGAINST_A_GUN = 30
SECONDS_UNTIL_RETRY = 1

_lanes: dict[str, Lane | FarLane] = dict(LANES)


@contextmanager
def running(relay: Relay | None) -> Iterator[None]:
    """Warm up, and answer the web processes. With no relay, the first question starts its lane."""
    if relay:
        LANES["ordinary"].start()
        Thread(target=relay.serve, args=(LANES,), name="relay", daemon=True).start()
    try:
        yield
    finally:
        for lane in LANES.values():
            lane.stop()


def ask_through(relay: Relay) -> None:
    _lanes.update({name: FarLane(relay, name) for name in LANES})


def is_warming() -> bool:
    return _lanes["ordinary"].is_warming


def ask(
    request: HttpRequest,
    function: Callable[..., Answer],
    *arguments: object,
    large: bool = False,
    key: Hashable = None,
    briefly: bool = False,
) -> Answer:
    """What `function(*arguments)` returns or refuses. Raises `NotYet` rather than wait long.

    The function's module must not need Django. The same question is known again by its pickle,
    or by `key`. Wait only `briefly` if the page has other things to show. Never call this inside
    a transaction.
    """
    asker = clients.asker(request)
    rates.ODDS.take(asker)
    question = pickle.dumps((function, arguments))
    known_by = function, key or hashlib.sha256(question).digest()
    lane = _lanes["large" if large else "ordinary"]
    patience = settings.ODDS_PATIENCE_SECONDS / (5 if briefly else 1)
    return cast(Answer, opened(lane.ask(known_by, question, asker, patience)))


def ask_for(asker: str, key: Hashable, function: Callable[..., Answer], *given: object) -> Answer:
    """As `ask`, for a background job. The same `key` gets the same answer."""
    question, patience = pickle.dumps((function, given)), settings.ODDS_PATIENCE_SECONDS
    answer = _lanes["ordinary"].ask((function, key), question, asker, patience)
    return cast(Answer, opened(answer))


def is_large(waves: Sequence[Clash]) -> bool:
    """Whether one battle, in one wave or several, could keep the ordinary lane for long."""
    units = sum(strength(wave.attackers) + strength(wave.defenders) for wave in waves)
    troops = (troop for wave in waves if wave.gun for troop in wave.attackers)
    under_fire = strength(troop for troop in troops if troop.traits.domain == "air")
    return (
        units > (MOST_AT_SEA if waves[0].sea else MOST_ON_LAND)
        or under_fire > MOST_AGAINST_A_GUN
        or not exact.applies(waves)
    )


def try_again(delay: NotYet) -> JsonResponse:
    """For a JSON route. The page asks again when `Retry-After` says."""
    headers = {"Retry-After": str(SECONDS_UNTIL_RETRY)}
    return JsonResponse({"refusal": refusal_fields(delay)}, status=202, headers=headers)
