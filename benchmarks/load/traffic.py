"""Live pages and their players, which do what the board's script does in a browser."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from random import Random
from time import monotonic

import aiohttp
import msgspec
from msgspec import Struct

from benchmarks.load.scripts import Script
from fieldpost import proof

CSRF_TOKEN = "a" * 32
SECONDS_TO_ANSWER = 20
SECONDS_TO_RECOVER = 120
SECONDS_UNTIL_RETRY = 1


class Entry(Struct):
    number: int
    lines: tuple[str, ...]


class State(Struct):
    step: int
    last_entry: int
    entries: list[Entry]
    refusal: dict | None


class News(Struct):
    step: int


class Broken(Exception):
    """The club has lost or changed something, or has not come back."""


@dataclass
class Tally:
    orders: list[float] = field(default_factory=list)
    """Seconds from when each was first sent until it was answered."""
    updates: list[float] = field(default_factory=list)
    """Seconds from when an order was sent until another page had its position."""
    retries: Counter[str] = field(default_factory=Counter)
    streams: int = 0
    """How many are open now."""
    pages_fetch: bool = True
    """If not, they only listen."""


class Page:
    def __init__(self, game: "Game", session: str) -> None:
        self._game, self._tally = game, game.tally
        self._address = f"/games/{game.script.game}/"
        self._headers = {"X-CSRFToken": CSRF_TOKEN, "Cookie": f"csrftoken={CSRF_TOKEN}"}
        if session:
            self._headers["Cookie"] += f"; sessionid={session}"
        self._one_at_a_time = asyncio.Lock()
        self.step, self._last_entry = -1, game.script.last_entry

    async def ask(self, route: str, body: dict | None = None) -> None:
        """Until the club answers. A body is sent again as it was."""
        async with self._one_at_a_time:
            began = monotonic()
            while not (state := await self._try(route, body)):
                self._game.failures += 1
                # A mere look gives way to orders for longer than a server may live. `settle` waits.
                if body and monotonic() > began + SECONDS_TO_RECOVER:
                    raise Broken(f"{self._address}{route} has had no answer for too long.")
                await asyncio.sleep(SECONDS_UNTIL_RETRY * self._game.random.random())
            if body:
                self._tally.orders.append(monotonic() - began)
            self._game.check(state)
            self.step, self._last_entry = state.step, state.last_entry

    async def _try(self, route: str, body: dict | None) -> State | None:
        path = f"{self._address}{route}?after={self._last_entry}"
        send = self._game.http.post if body else self._game.http.get
        try:
            async with send(path, json=body, headers=self._headers) as answer:
                status, content = answer.status, await answer.read()
        except (aiohttp.ClientError, TimeoutError):
            self._tally.retries["no answer"] += 1
            return None
        if status >= 500:
            self._tally.retries[f"status {status}"] += 1
            return None
        if status != 200:
            raise Broken(f"{path} answered {body} with {status}: {content[:300]!r}")
        return msgspec.json.decode(content, type=State)

    async def follow(self) -> None:
        while True:
            with suppress(aiohttp.ClientError):
                await self._listen()
            await asyncio.sleep(SECONDS_UNTIL_RETRY)

    async def _listen(self) -> None:
        endless = aiohttp.ClientTimeout()
        async with self._game.http.get(f"{self._address}live", timeout=endless) as stream:
            stream.raise_for_status()
            self._tally.streams += 1
            try:
                async for line in stream.content:
                    if line.startswith(b"data:"):
                        await self._hear(msgspec.json.decode(line[5:], type=News).step)
            finally:
                self._tally.streams -= 1

    async def _hear(self, step: int) -> None:
        async with self._one_at_a_time:
            behind = step > self.step
        if behind and self._tally.pages_fetch:
            await self.ask("state")
            if sent_at := self._game.sent_at.get(step):
                self._tally.updates.append(monotonic() - sent_at)


class Game:
    def __init__(self, script: Script, http: aiohttp.ClientSession, tally: Tally) -> None:
        self.script, self.http, self.tally = script, http, tally
        self.random = Random(script.game)
        self.played = 0
        """How many orders the club has acknowledged."""
        self.failures = 0
        self.sent_at: dict[int, float] = {}
        self._players = {side: Page(self, session) for side, session in script.sessions.items()}
        self.pages = list(self._players.values())
        self._history = script.history(len(script.orders))

    def check(self, state: State) -> None:
        if state.refusal:
            raise Broken(f"Game {self.script.game} refused an order: {state.refusal}")
        for entry in state.entries:
            if entry.lines != self._history[entry.number - self.script.last_entry - 1]:
                raise Broken(f"Game {self.script.game} has another entry than was due: {entry}")

    async def audit(self, club_key: str) -> None:
        """The history is that of the acknowledged orders, roll for roll, and it verifies."""
        address = f"/games/{self.script.game}/"
        async with self.http.get(f"{address}state?after={self.script.last_entry}") as answer:
            state = msgspec.json.decode(await answer.read(), type=State)
        steps = [order.step for order in self.script.orders[self.played :]]
        history = [entry.lines for entry in state.entries]
        if history != self.script.history(self.played) or steps[:1] not in ([], [state.step]):
            raise Broken(f"Game {self.script.game} is not where its orders have led.")
        async with self.http.get(f"{address}record.txt") as answer:
            proof.verify(await answer.text(), club_key)

    async def play(self, gap: float, ending: asyncio.Event) -> None:
        """Orders fall due at random, on average `gap` seconds apart, however slow the club is.

        Only those that an outage has held up are not made up for.
        """
        due = monotonic()
        for order in self.script.orders[self.played :]:
            due += self.random.expovariate(1 / gap)
            with suppress(TimeoutError):
                await asyncio.wait_for(ending.wait(), due - monotonic())
            if ending.is_set():
                return
            what = {"text": order.text} if order.text else {"number": order.undoes}
            body = {"step": order.step, "key": f"load {self.played}", **what}
            self.sent_at[order.step + 1] = monotonic()
            failures = self.failures
            await self._players[order.side].ask("orders" if order.text else "undo", body)
            self.played += 1
            if self.failures > failures:
                due = monotonic()


class Crowd:
    """Both players of every game have its page open. Spectators make up the other `pages`."""

    def __init__(self, scripts: Sequence[Script], pages: int, http: aiohttp.ClientSession) -> None:
        self.tally = Tally()
        self.games = [Game(script, http, self.tally) for script in scripts]
        for number in range(pages - 2 * len(scripts)):
            game = self.games[number % len(scripts)]
            game.pages.append(Page(game, ""))
        self.pages = [page for game in self.games for page in game.pages]

    async def settle(self) -> None:
        """Wait until every page is listening, and shows the latest position of its game."""
        async with asyncio.timeout(SECONDS_TO_RECOVER):
            while self.tally.streams < len(self.pages) or (
                self.tally.pages_fetch
                and any(
                    {page.step for page in game.pages} != {max(0, *(p.step for p in game.pages))}
                    for game in self.games
                )
            ):
                await asyncio.sleep(0.1)

    @asynccontextmanager
    async def playing(self, orders_a_second: float) -> AsyncIterator[None]:
        """At its end, orders that are on their way are seen through."""
        ending = asyncio.Event()
        async with asyncio.TaskGroup() as players:
            for game in self.games:
                players.create_task(game.play(len(self.games) / orders_a_second, ending))
            yield
            ending.set()


@asynccontextmanager
async def gathered(url: str, scripts: Sequence[Script], pages: int) -> AsyncIterator[Crowd]:
    async with (
        aiohttp.ClientSession(
            url,
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(SECONDS_TO_ANSWER),
        ) as http,
        asyncio.TaskGroup() as following,
    ):
        crowd = Crowd(scripts, pages, http)
        tasks = [following.create_task(page.follow()) for page in crowd.pages]
        await crowd.settle()
        yield crowd
        for task in tasks:
            task.cancel()
