"""Holding back an empty answer of `/api/turns` until a game waits for the member.

It is done in the event loop, since a view would hold one of a few threads all the while. The view
asks for it with a header, and is called again at the end. One query serves all who wait.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import Error
from django.db.models import QuerySet

from fieldpost.club.dispatch import Dispatcher
from fieldpost.club.games.live import Message
from fieldpost.club.games.models import Game, Player

PATH = "/api/turns"
HOLD = "X-Hold"
"""The member's id and the seconds. It never leaves the server."""
SECONDS_BETWEEN_LOOKS = 0.2


def awaited() -> QuerySet[Player]:
    under_way = (Game.Stage.WAITING, Game.Stage.RUNNING)
    return Player.objects.filter(waiting_since__isnull=False, game__stage__in=under_way)


class WaitingRoom:
    def __init__(self, django: Dispatcher) -> None:
        self._django = django
        self._members: dict[asyncio.Event, int] = {}
        self._closed = False

    async def answer(self, scope: dict[str, Any], body: bytes) -> tuple[Message, Message]:
        start, content = await self._django.answer(scope, body)
        if (hold := dict(start["headers"]).get(HOLD.encode())) and not self._closed:
            await self._wait(*map(int, hold.split()))
            start, content = await self._django.answer(scope, body)
        headers = [header for header in start["headers"] if header[0] != HOLD.encode()]
        return {**start, "headers": headers}, content

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if waiting := dict(self._members):
                called = await self._django.in_turn(partial(_called, set(waiting.values())))
                for event in (event for event, member in waiting.items() if member in called):
                    event.set()

    def close(self) -> None:
        """The server waits for open requests before it stops."""
        self._closed = True
        for event in self._members:
            event.set()

    async def _wait(self, member: int, seconds: int) -> None:
        self._members[event := asyncio.Event()] = member
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(event.wait(), seconds)
        finally:
            del self._members[event]


def _called(members: Collection[int]) -> Collection[int]:
    try:
        return set(awaited().filter(member__in=members).values_list("member", flat=True))
    except Error:
        return members  # Their requests meet the same fault, and report it.
