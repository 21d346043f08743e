"""The web application: live pages and the size limit, in front of Django."""

import asyncio
import json
import signal
from typing import Any

from django.conf import settings

from fieldpost.club.api import waiting
from fieldpost.club.dispatch import Dispatcher
from fieldpost.club.games import live
from fieldpost.club.games.live import Receive, Send
from fieldpost.club.guards import refusal_fields
from fieldpost.club.imports import allowance
from fieldpost.club.rolls.dialects import DIALECTS
from fieldpost.refusal import Unreadable


class Application:
    def __init__(self) -> None:
        self._django = Dispatcher()
        self._watch = live.Watch()
        self._turns = waiting.WaitingRoom(self._django)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live_through(receive, send)
        elif scope["method"] == "GET" and (found := live.PATH.fullmatch(scope["path"])):
            await self._watch.stream(int(found[1]), receive, send)
        elif (body := await _read_body(scope, receive, await _limit(scope))) is None:
            await _refuse_size(scope["path"], send)
        else:
            handler = self._turns if scope["path"] == waiting.PATH else self._django
            for message in await handler.answer(scope, body):
                await send(message)

    async def _live_through(self, receive: Receive, send: Send) -> None:
        await receive()
        # The server waits for open responses before it stops, and a live page's never ends by
        # itself. The server's own handlers still run: they listen through the event loop.
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self._close))
        watching = asyncio.gather(self._watch.run(), self._turns.run())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        watching.cancel()
        await asyncio.gather(watching, return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})

    def _close(self) -> None:
        self._watch.close()
        self._turns.close()


async def _limit(scope: dict[str, Any]) -> int:
    if scope["method"] == "POST" and allowance.PATH.fullmatch(scope["path"]):
        cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
        if await asyncio.to_thread(allowance.may_upload, cookies.decode("latin-1")):
            return allowance.LIMIT
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


async def _read_body(scope: dict[str, Any], receive: Receive, limit: int) -> bytes | None:
    """None as soon as it proves too large."""
    if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
        return None
    body = bytearray()
    while len(body) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            break  # Half a form must not be taken for a whole one.
        body += message.get("body", b"")
        if len(body) <= limit and not message.get("more_body"):
            return bytes(body)
    return None


async def _refuse_size(path: str, send: Send) -> None:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    refusal = Unreadable("limit", f"A request may hold at most {limit} KB.")
    kind, body = "application/json", json.dumps({"refusal": refusal_fields(refusal)})
    if dialect := DIALECTS.get(path):
        kind, body = dialect.content_type, dialect.error_reply(refusal.message)
    elif allowance.PATH.fullmatch(path):
        kind, body = "text/plain", allowance.TOO_LARGE
    headers = [(b"content-type", kind.encode()), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
