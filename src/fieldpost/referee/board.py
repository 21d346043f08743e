"""Boards: spaces, their borders, and what stands on them at the start."""

import re
import tomllib
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

REMEMBERED_FLIGHTS = 2_000


@dataclass(frozen=True, slots=True)
class Space:
    name: str
    sea: bool
    borders: tuple[str, ...]
    impassable: bool = False
    owner: str | None = None
    """In the set-up. A sea zone that has one is a convoy zone."""
    original_owner: str | None = None
    """To whom an ally gives it back."""
    value: int = 0
    oil: int | None = None
    """For a territory of the Middle East, what its holder draws from the other side."""
    capital: bool = False
    city: str | None = None
    aliases: tuple[str, ...] = ()
    units: str = ""
    """The set-up, written as under `Position:`."""
    annex_of: str | None = None
    """For a sea space that a building adds in play, the building's territory.

    It borders that and one zone, but is not among their borders, so no way leads through it.
    Ships come and go by the zone, and aircraft by the territory, at no cost.
    """

    @property
    def faces(self) -> str:
        """An annex's zone."""
        return self.borders[-1]

    @property
    def starts_with_factory(self) -> bool:
        return bool(re.search(r"\bic\b", self.units))


@dataclass(frozen=True, slots=True)
class Canal:
    name: str
    between: tuple[str, ...]
    needs: tuple[str, ...]
    shut: bool = False
    """To everything and for good, aircraft included."""


@dataclass(frozen=True, eq=False)
class Board:
    name: str
    map: str
    """The drawing that it is played on, which scenarios share."""
    spaces: dict[str, Space]
    canals: dict[frozenset[str], Canal]
    capitals: dict[str, str]
    neutrals: tuple[str, ...]
    """Those that can be violated."""
    sites: dict[str, Space] = field(default_factory=dict)
    """The annexes that play may add. They can be named before they are among the `spaces`."""
    annexes: tuple[Space, ...] = ()
    """Those that it has added."""
    _flights: dict[tuple[str, frozenset[str]], dict[str, int]] = field(
        default_factory=dict, init=False
    )

    def __getitem__(self, name: str) -> Space:
        try:
            return self.spaces[name]
        except KeyError:
            return self.sites[name]

    def annexes_at(self, name: str) -> list[str]:
        """Those of a territory, or on a zone."""
        return [annex.name for annex in self.annexes if name in annex.borders]

    def free_steps(self, route: Sequence[str]) -> int:
        if not self.annexes:
            return 0
        return sum(here in self.sites or there in self.sites for here, there in pairwise(route))

    def length(self, route: Sequence[str]) -> int:
        """The moves that a route takes."""
        return len(route) - 1 - self.free_steps(route)

    def coasts(self, zone: str) -> list[str]:
        """The territories that a sea zone touches, neutrals aside."""
        spaces = map(self.__getitem__, self[zone].borders)
        return [space.name for space in spaces if not space.sea and not space.impassable]

    def zones_off(self, territory: str) -> list[str]:
        return [name for name in self[territory].borders if self[name].sea]

    def airways(self, name: str) -> list[str]:
        shut = {
            end for c in self.canals.values() if c.shut and name in c.between for end in c.between
        }
        return [
            there
            for there in self[name].borders
            if not self[there].impassable and there not in shut
        ]

    def flight_distances(self, origin: str, closed: frozenset[str] = frozenset()) -> dict[str, int]:
        """Steps by air to every space, nearest first, keeping out of the closed ones."""
        if (known := self._flights.get((origin, closed))) is not None:
            return known
        start = self[origin].annex_of or origin
        distances = {origin: 0}
        queue = deque([start] if start == origin or start not in closed else [])
        distances |= dict.fromkeys(queue, 0)
        while queue:
            here = queue.popleft()
            for there in self.airways(here):
                if there not in distances and there not in closed:
                    distances[there] = distances[here] + 1
                    queue.append(there)
        if self.annexes:
            for annex in self.annexes:
                if annex.annex_of in distances and annex.name not in closed:
                    distances[annex.name] = distances[annex.annex_of]
            distances = dict(sorted(distances.items(), key=lambda item: item[1]))
        if len(self._flights) > REMEMBERED_FLIGHTS:
            self._flights.clear()
        self._flights[origin, closed] = distances
        return distances


@lru_cache(maxsize=64)
def with_annexes(board: Board, zones: tuple[tuple[str, str], ...]) -> Board:
    """With some of its sites built on. `zones` gives each one's name, and the zone it faces."""
    annexes = tuple(
        replace(board[name], borders=(*board[name].borders, zone)) for name, zone in zones
    )
    return replace(board, spaces=board.spaces | {a.name: a for a in annexes}, annexes=annexes)


@cache
def alphabetical(name: str) -> str:
    """A sort key that puts SZ 9 before SZ 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(4), name.casefold())


@cache
def load_board(name: str) -> Board:
    path = Path(__file__).with_name("boards") / f"{name}.toml"
    facts = tomllib.loads(path.read_text("utf-8"))
    spaces = {}
    for kind in ("land", "sea"):
        for space, given in facts[kind].items():
            given["borders"] = tuple(sorted(given["borders"], key=alphabetical))
            given["aliases"] = tuple(given.get("aliases", ()))
            given.setdefault("original_owner", given.get("owner"))
            spaces[space] = Space(space, sea=kind == "sea", **given)
    canals = {
        frozenset(given["between"]): Canal(
            canal, tuple(given["between"]), tuple(given["needs"]), given.get("shut", False)
        )
        for canal, given in facts["canals"].items()
    }
    capitals = {s.owner: s.name for s in spaces.values() if s.capital and s.owner}
    neutrals = tuple(s.name for s in spaces.values() if not (s.sea or s.owner or s.impassable))
    return Board(name, facts.get("map", name), spaces, canals, capitals, neutrals)
