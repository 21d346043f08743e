"""A bot that plays your games of Axis & Allies through the API. It needs only Python.

    FIELDPOST_TOKEN=fieldpost_... python bot.py https://club.example.org

It reports in to every game that waits for you, and takes every decision there, so give it an
account of its own. It knows no rules: each order is one that the club has offered.
"""

import json
import os
import re
import secrets
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

Json = dict[str, Any]

SUPERIORITY = 1.25
TRIES = 8


class Army(NamedTuple):
    """The land units of one territory."""

    space: str
    strength: int
    ways: dict[str, str]
    """The orders that take it to each space that it can reach."""


class Refused(Exception):
    pass


class Illegal(Refused):
    pass


class Club:
    def __init__(self, address: str, token: str) -> None:
        self.address = address.rstrip("/")
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def call(self, path: str, body: Json | None = None, **query: object) -> Json:
        """A GET, or with a body a POST. Orders carry a key, so trying again is safe."""
        url = f"{self.address}/api/{path}?{urlencode(query, doseq=True)}"
        request = Request(url, None if body is None else json.dumps(body).encode(), self.headers)
        for attempt in range(TRIES):
            try:
                with urlopen(request, timeout=60) as answer:
                    return dict(json.load(answer))
            except HTTPError as error:
                if error.code < 500 and error.code != 429:
                    message = json.load(error)["refusal"]["message"]
                    kinds = {401: PermissionError, 403: PermissionError, 422: Illegal}
                    raise kinds.get(error.code, Refused)(message) from None
                time.sleep(int(error.headers.get("Retry-After", 2**attempt)))
            except OSError:
                time.sleep(2**attempt)
        raise ConnectionError(f"{self.address} does not answer.")


class Game:
    def __init__(self, club: Club, game: Json) -> None:
        self.club, self.path = club, f"games/{game['number']}"
        board = club.call(f"editions/{game['edition']}/board", options=game["options"])
        self.spaces = {space["name"]: space for space in board["spaces"]}
        self.units = {unit["kind"]: unit for unit in board["units"]}
        self.step = 0

    def play(self) -> None:
        """For as long as the game waits for us."""
        while (now := self.ask())["asked"]:
            if now["asked"] == "moves":
                self.move(now)
            else:
                self.order(self.choose(now))

    def ask(self) -> Json:
        now = self.club.call(f"{self.path}/choices")
        self.step = now["step"]
        return now

    def send(self, route: str, **body: object) -> None:
        body |= {"step": self.step, "key": secrets.token_hex(16)}
        self.step = self.club.call(f"{self.path}/{route}", body)["step"]

    def order(self, text: str) -> None:
        self.send("orders", text=text)

    def choose(self, now: Json) -> str:
        offered = defaultdict(list)
        for choice in now["choices"]:
            offered[choice["action"]].append(choice)
        if offered["buy"] and (basket := self.buy(offered["buy"], now["output"])):
            return "\n".join([*basket, offered["end"][0]["orders"]])
        for choice in offered["keep"] + offered["place"]:
            if choice["template"]:
                return str(choice["template"].format(n=choice["most"]))
        # The first is the plainest way on. In combat, that fights every battle to its end.
        return str(now["choices"][0]["orders"])

    def buy(self, shelf: list[Json], room: int) -> list[str]:
        """Infantry, and with a third of the money tanks."""
        goods = {choice["unit"]: choice for choice in shelf}
        if not (infantry := goods.get("inf")):
            return []
        cash, basket = infantry["most"] * infantry["cost"], []
        for choice, share in ((goods.get("arm"), 3), (infantry, 1)):
            if choice and (count := min(cash // share // choice["cost"], choice["most"], room)):
                basket.append(choice["template"].format(n=count))
                cash, room = cash - count * choice["cost"], room - count
        return basket

    def move(self, now: Json) -> None:
        view = self.club.call(f"{self.path}/view")
        sides = {power["name"]: power["side"] for power in view["powers"]}
        enemy = {
            name: self.strength(space["stacks"], "defence")
            for name, space in view["spaces"].items()
            if space["owner"] and sides[space["owner"]] != sides[now["power"]]
        }
        plan = self.attacks if now["phase"] == "combat movement" else self.marches
        for orders in plan(list(self.armies(now["movable"])), enemy):
            with suppress(Illegal):  # An earlier move may have closed this one's way.
                self.order(orders)
        while (now := self.ask())["faults"] and now["undo"]:
            self.send("undo", number=now["undo"][-1]["number"])
        self.order(now["choices"][0]["orders"])

    def attacks(self, armies: list[Army], enemy: dict[str, int]) -> Iterator[str]:
        """The richest territories first, each with all that reaches it, if that is enough."""
        for target in sorted(enemy, key=lambda name: -self.spaces[name]["value"]):
            near = [army for army in armies if target in army.ways]
            if sum(army.strength for army in near) > SUPERIORITY * enemy[target]:
                yield "\n".join(army.ways[target] for army in near)
                armies = [army for army in armies if army not in near]

    def marches(self, armies: list[Army], enemy: dict[str, int]) -> Iterator[str]:
        distance = self.distances(list(enemy))
        for army in armies:
            goal = min([army.space, *army.ways], key=distance.__getitem__)
            if goal != army.space:
                yield army.ways[goal]

    def armies(self, movable: list[Json]) -> Iterator[Army]:
        by_space = defaultdict(list)
        for stack in movable:
            unit = self.units[stack["unit"]]
            if unit["domain"] == "land" and unit["attack"] and not stack["aboard"]:
                by_space[stack["space"]].append(stack)
        for space, stacks in by_space.items():
            if self.spaces[space]["capital"]:  # Half of it stays.
                stacks = [stack | {"ids": stack["ids"][::2]} for stack in stacks]
            ids = [unit for stack in stacks for unit in stack["ids"]]
            ways = {
                move["destination"]: move["orders"]
                for move in self.club.call(f"{self.path}/moves", units=ids)["moves"]
                if move["purpose"] in ("attack", "move") and not move["cost"]
            }
            yield Army(space, self.strength(stacks, "attack"), ways)

    def strength(self, stacks: list[Json], value: str) -> int:
        return sum(len(stack["ids"]) * (1 + self.units[stack["unit"]][value]) for stack in stacks)

    def distances(self, goals: list[str]) -> dict[str, float]:
        """Over land, to the nearest of them."""
        found = defaultdict(lambda: float("inf"), dict.fromkeys(goals, 0.0))
        for here in goals:
            for there in self.spaces[here]["borders"]:
                space = self.spaces[there]
                if there not in found and not space["sea"] and not space["impassable"]:
                    found[there] = found[here] + 1
                    goals.append(there)
        return found


def take_turns(club: Club, wait: int = 25) -> bool:
    """Play whatever waits for us, and say whether there was anything that we could play."""
    games = club.call("turns", wait=wait)["games"]
    games = [game for game in games if game["refereed"] and game["edition"] != "allied"]
    for game in games:
        if game["stage"] == "waiting":
            bid = 9 if game["bid_for"] and game["bid"] is None else None
            club.call(f"games/{game['number']}/join", {"entropy": secrets.token_hex(), "bid": bid})
        else:
            print(f"Game {game['number']}: {game['status']}", flush=True)
            Game(club, game).play()
    return bool(games)


def main() -> None:
    if len(sys.argv) != 2 or "FIELDPOST_TOKEN" not in os.environ:
        sys.exit(__doc__)
    if not re.fullmatch(r"https?://[^/]+/?", sys.argv[1]):
        sys.exit("Give the club's address with no path, such as https://club.example.org.")
    club = Club(sys.argv[1], os.environ["FIELDPOST_TOKEN"])
    while True:
        try:
            if take_turns(club):
                continue
        except Refused as refusal:
            print(refusal, file=sys.stderr)
        except (PermissionError, ConnectionError) as error:
            sys.exit(str(error))
        time.sleep(1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
