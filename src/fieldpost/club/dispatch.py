"""Running Django's views, which are all synchronous, from the web server's event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from heapq import heappop, heappush
from io import BytesIO
from itertools import count
from time import monotonic
from typing import Any, TypeVar

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler

from fieldpost.club.games.live import Message

Answer = TypeVar("Answer")

THREADS = 16
"""Each keeps a connection to the database."""
SECONDS_A_TURN = 0.06
SECONDS_TO_CATCH_UP = 5
"""In a rush, pages that only follow a game give way. One answer then covers several moves."""


class Dispatcher(BaseHandler):
    """Django's own would start a thread, and connect to the database, for every request."""

    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(THREADS, "request")
        self._queue: list[tuple[float, int, asyncio.Event]] = []
        self._tickets = count()
        self._is_busy = False

    async def answer(self, scope: dict[str, Any], body: bytes) -> tuple[Message, Message]:
        catches_up = scope["path"].endswith("/state") and b"after=" in scope["query_string"]
        leisure = SECONDS_TO_CATCH_UP if catches_up else 0
        return await self.in_turn(lambda: self._answer(scope, body), leisure)

    async def in_turn(self, work: Callable[[], Answer], leisure: float = 0) -> Answer:
        """Requests go one at a time, but the next does not wait for a slow one.

        Python runs one thread at a time anyway. Side by side, each would only be slower, and would
        hold its locks in the database for longer. Any that come within `leisure` seconds go first.
        """
        return await asyncio.shield(self._in_turn(work, leisure))  # A turn must be passed on.

    async def _in_turn(self, work: Callable[[], Answer], leisure: float) -> Answer:
        if self._is_busy:
            heappush(
                self._queue, (monotonic() + leisure, next(self._tickets), turn := asyncio.Event())
            )
            await turn.wait()
        self._is_busy = True
        try:
            done = asyncio.get_running_loop().run_in_executor(self._threads, _as_request, work)
            await asyncio.wait([done], timeout=SECONDS_A_TURN)
        finally:
            if self._queue:
                heappop(self._queue)[2].set()
            else:
                self._is_busy = False
        return await done

    def _answer(self, scope: dict[str, Any], body: bytes) -> tuple[Message, Message]:
        try:
            request = ASGIRequest(scope, BytesIO(body))
        except UnicodeDecodeError:
            return _messages(400, [], b"The address is not in UTF-8.\n")
        response = self.get_response(request)
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        try:
            # A stream is gathered here, so that a slow reader holds no thread.
            content = b"".join(response)
            return _messages(response.status_code, [*response.items(), *cookies], content)
        finally:
            response.close()
            # Middleware ties a request into cycles, and collecting those holds up all others.
            vars(request).clear()


def _as_request(work: Callable[[], Answer]) -> Answer:
    """The signal has Django replace a connection that has broken."""
    signals.request_started.send(sender=Dispatcher)
    return work()


def _messages(status: int, headers: list[tuple[str, str]], body: bytes) -> tuple[Message, Message]:
    encoded = [(name.encode("ascii"), value.encode("latin-1")) for name, value in headers]
    return (
        {"type": "http.response.start", "status": status, "headers": encoded},
        {"type": "http.response.body", "body": body},
    )
