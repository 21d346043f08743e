"""Running Django's views, which are all synchronous, from the web server's event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, TypeVar

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler

from fieldpost.club.games.live import Message

Answer = TypeVar("Answer")

THREADS = 16
"""Each keeps a connection to the database."""
SECONDS_A_TURN = 0.04


class Dispatcher(BaseHandler):
    """Django's own would start a thread, and connect to the database, for every request."""

    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(THREADS, "request")
        self._turn = asyncio.Lock()

    async def answer(self, scope: dict[str, Any], body: bytes) -> tuple[Message, Message]:
        return await self.in_turn(lambda: self._answer(scope, body))

    async def in_turn(self, work: Callable[[], Answer]) -> Answer:
        """Requests go one at a time, but the next does not wait for a slow one.

        Python runs one thread at a time anyway. Side by side, each would only be slower, and would
        hold its locks in the database for longer.
        """
        async with self._turn:
            done = asyncio.get_running_loop().run_in_executor(self._threads, _as_request, work)
            await asyncio.wait([done], timeout=SECONDS_A_TURN)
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
