"""`GET /games/N/live`: server-sent events, each `{"step": 12, "stage": "running"}`.

The first comes at once, and another whenever either value changes. They are public, so the stream
is served beside Django, where it would hold a thread and a database connection for every page.
One query serves all the pages of a process, and finds the moves made through any other.
"""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from django.db import Error, connection

from fieldpost.club.games.models import Game

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

logger = logging.getLogger(__name__)

PATH = re.compile(r"/games/([0-9]{1,18})/live")
POLL_SECONDS = 0.1
SECONDS_AFTER_A_FAULT = 2
HEARTBEAT_SECONDS = 25
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Page:
    """What is still to be sent to one browser. None ends its stream."""

    def __init__(self, game: int) -> None:
        self.game = game
        self.events: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._last = b""

    def tell(self, event: bytes) -> None:
        if event != self._last:
            self._last = event
            self.events.put_nowait(event)


class Watch:
    """The live pages of one process."""

    def __init__(self) -> None:
        self._pages: set[Page] = set()
        self._reader = ThreadPoolExecutor(1, "live")
        self._closed = False

    async def run(self) -> None:
        while True:
            try:
                await self._tell_pages()
            except Error as error:
                logger.warning("Live pages must wait for the database: %s", error)
                await asyncio.sleep(SECONDS_AFTER_A_FAULT)
            await asyncio.sleep(POLL_SECONDS)

    async def _tell_pages(self) -> None:
        if pages := list(self._pages):
            news = await self._read({page.game for page in pages})
            for page in pages:
                page.tell(news[page.game])

    def close(self) -> None:
        """End every stream. Browsers connect again by themselves."""
        self._closed = True
        for page in self._pages:
            page.events.put_nowait(None)

    async def stream(self, number: int, receive: Receive, send: Send) -> None:
        try:
            first = (await self._read([number])).get(number)
        except Error:
            await _refuse(send, 503, b"The club's database does not answer.\n")
            return
        if not first:
            await _refuse(send, 404, b"There is no such game.\n")
            return
        page = Page(number)
        page.tell(first)
        self._pages.add(page)
        leaving = asyncio.create_task(_end_on_disconnect(receive, page))
        try:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            event: bytes | None = b"retry: 1000\n\n"
            while event and not self._closed:
                await send({"type": "http.response.body", "body": event, "more_body": True})
                try:
                    event = await asyncio.wait_for(page.events.get(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    event = b": proxies drop a silent stream\n\n"
            if not leaving.done():
                await send({"type": "http.response.body", "body": b""})
        finally:
            leaving.cancel()
            self._pages.remove(page)

    async def _read(self, numbers: Collection[int]) -> dict[int, bytes]:
        return await asyncio.get_running_loop().run_in_executor(self._reader, _events, numbers)


async def _refuse(send: Send, status: int, words: bytes) -> None:
    await send({"type": "http.response.start", "status": status, "headers": []})
    await send({"type": "http.response.body", "body": words})


def _events(numbers: Collection[int]) -> dict[int, bytes]:
    try:
        # The ORM would take longer over the list than the database does.
        with connection.cursor() as cursor:
            listed = ",".join(f"{number:d}" for number in numbers)
            table = Game._meta.db_table
            cursor.execute(f"SELECT number, step, stage FROM {table} WHERE number IN ({listed})")
            games = cursor.fetchall()
    except Error:
        connection.close()  # so that the next look opens a new one
        raise
    return {number: _event(step, stage) for number, step, stage in games}


def _event(step: int, stage: str) -> bytes:
    return b"data: %b\n\n" % msgspec.json.encode({"step": step, "stage": stage})


async def _end_on_disconnect(receive: Receive, page: Page) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    page.events.put_nowait(None)
