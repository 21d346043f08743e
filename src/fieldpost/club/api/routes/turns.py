"""Waiting for one's turn in any game."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import Annotated

from django.db import connection
from ninja import Query
from pydantic import Field

from fieldpost.club.api.routes.games import Game, all_games, awaiting, told
from fieldpost.club.api.routing import Access, Routes, TokenRequest
from fieldpost.club.api.shapes import MOST_A_PAGE, Answer, Asked
from fieldpost.club.guards import TooOften

MOST_SECONDS = 25
"""Proxies drop a request that is silent for much longer."""
SECONDS_BETWEEN_LOOKS = 0.5
# Each holds a thread, and asks the database at every look.
MOST_WAITING, MOST_A_MEMBER = 32, 2

routes = Routes("You")

stopping = Event()
"""Set it when the server is told to stop, since that waits for open requests."""
_waiting = Counter[int]()
_lock = Lock()


class Turns(Answer):
    """The games that wait for you to report in or to move."""

    games: list[Game]
    """Up to 100, the longest unmoved first."""


class Patience(Asked):
    wait: Annotated[int, Field(ge=0, le=MOST_SECONDS, examples=[0])] = 0
    """For how many seconds the answer may be held back while there is none."""


@routes.get("/turns", 429, access=Access.MEMBER)
def wait_for_turns(request: TokenRequest, asked: Query[Patience]) -> Turns:
    """Wait for your turn.

    It answers as soon as a game waits for you, or with none when the time is up. A member may have
    two such requests waiting.
    """
    member = request.user.pk
    if asked.wait and not awaiting(member).exists():
        with _place(member):
            _wait(member, time.monotonic() + asked.wait)
    games = all_games().filter(pk__in=awaiting(member)).order_by("moved_at")
    return Turns([*map(told, games[:MOST_A_PAGE])])


def _wait(member: int, until: float) -> None:
    while (left := until - time.monotonic()) > 0:
        if not connection.in_atomic_block:
            connection.close()  # or a few who wait would take all that the database allows
        if stopping.wait(min(left, SECONDS_BETWEEN_LOOKS)) or awaiting(member).exists():
            return


@contextmanager
def _place(member: int) -> Iterator[None]:
    with _lock:
        if _waiting[member] >= MOST_A_MEMBER or _waiting.total() >= MOST_WAITING:
            raise TooOften("Too many requests are waiting. Ask again soon, or without `wait`.", 5)
        _waiting[member] += 1
    try:
        yield
    finally:
        with _lock:
            _waiting.subtract([member])
