"""Waiting for one's turn in any game."""

from typing import Annotated

from ninja import Query
from pydantic import Field

from fieldpost.club.api import waiting
from fieldpost.club.api.routes.games import Game, all_games, told
from fieldpost.club.api.routing import Access, Routes, TokenRequest
from fieldpost.club.api.shapes import MOST_A_PAGE, Answer, Asked

MOST_SECONDS = 25
"""Proxies drop a request that is silent for much longer."""

routes = Routes("You")


class Turns(Answer):
    """The games that wait for you to report in or to move."""

    games: list[Game]
    """Up to 100, the longest unmoved first."""


class Patience(Asked):
    wait: Annotated[int, Field(ge=0, le=MOST_SECONDS)] = 0
    """For how many seconds the answer may be held back while there is none."""


@routes.get("/turns", access=Access.MEMBER)
def wait_for_turns(request: TokenRequest, asked: Query[Patience]) -> Turns:
    """Wait for your turn.

    It answers as soon as a game waits for you, or with none when the time is up.
    """
    parts = waiting.awaited().filter(member=request.user)
    games = all_games().filter(pk__in=parts.values("game")).order_by("moved_at")[:MOST_A_PAGE]
    if asked.wait and not games:
        request.further_headers = {waiting.HOLD: f"{request.user.pk} {asked.wait}"}
    return Turns([*map(told, games)])
