"""Where the mover's units can get to in the present phase."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import combinations, groupby
from typing import NamedTuple

from fieldpost.bot.staff.sheet import lots_of
from fieldpost.bot.staff.threats import steps_by_air
from fieldpost.referee.game import Game
from fieldpost.referee.movement.landing_places import is_airfield
from fieldpost.referee.movement.readiness import cannot_travel
from fieldpost.referee.movement.routes import Route, surface_routes
from fieldpost.referee.orders import Move, Pin
from fieldpost.referee.units import Unit

FAR = 99
"""Steps to a place that cannot be reached."""

_Boarding = tuple[Unit, str, int]
"""A unit, its territory, and the place in a transport's route where it boards."""


class Voyage(NamedTuple):
    """A transport's whole move."""

    ship: Unit
    route: Route
    boarding: tuple[_Boarding, ...]
    cargo: tuple[Unit, ...]
    """All that it has aboard at the end."""

    def orders(self, beach: str | None) -> Iterator[Move]:
        sailed = 0
        for (territory, stop), group in groupby(self.boarding, lambda one: one[1:]):
            if stop > sailed:
                yield self._sailing(self.route[sailed : stop + 1])
                sailed = stop
            units = [unit for unit, _, _ in group]
            pins = tuple(Pin(unit.id, self.ship.id) for unit in units)
            yield Move(lots_of(units), territory, self.route[stop], using=pins)
        if sailed < len(self.route) - 1:
            yield self._sailing(self.route[sailed:])
        if beach:
            pins = tuple(Pin(unit.id) for unit in self.cargo)
            yield Move(lots_of(self.cargo), self.route[-1], beach, using=pins)

    def _sailing(self, route: Route) -> Move:
        lots, pins = lots_of([self.ship]), (Pin(self.ship.id),)
        return Move(lots, route[0], route[-1], route[1:-1], using=pins)


class Reach:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._routes: dict[tuple[str, str], list[Route]] = {}
        self._best: dict[tuple[str, str], dict[str, Route]] = {}

    def is_free(self, unit: Unit, space: str) -> bool:
        game = self._game
        return not game.journey(unit).steps and not cannot_travel(game, unit, space)

    def all_routes(self, unit: Unit, origin: str) -> list[Route]:
        """On land or sea, staying put among them."""
        if (key := (origin, unit.kind)) not in self._routes:
            game, traits = self._game, self._game.type_of(unit)
            routes = surface_routes(game, traits, origin, traits.move)
            self._routes[key] = [
                (origin,),
                *(r for r in routes if not any(map(game.is_neutral, r))),
            ]
        return self._routes[key]

    def routes(self, unit: Unit, origin: str) -> dict[str, Route]:
        """The shortest to each space."""
        if (key := (origin, unit.kind)) not in self._best:
            self._best[key] = {
                route[-1]: route for route in reversed(self.all_routes(unit, origin))
            }
        return self._best[key]

    def flights(self, origin: str, most: int) -> Iterator[tuple[str, int]]:
        game = self._game
        for space, steps in game.board.flight_distances(origin, self._closed).items():
            if steps > most:
                return
            yield space, steps

    @cached_property
    def _closed(self) -> frozenset[str]:
        return self._game.closed_skies()

    @cached_property
    def to_an_airfield(self) -> dict[str, int]:
        game = self._game
        fields = (t for t in game.state.owners if is_airfield(game, t) and t not in self._closed)
        return steps_by_air(game, fields)

    def voyage(
        self, ship: Unit, route: Route, troops: dict[str, list[Unit]], taken: Collection[int]
    ) -> Voyage:
        """Along a route, filling up from `troops`, which are by territory."""
        game = self._game
        aboard = game.cargo_of(ship, route[0])
        room = game.type_of(ship).hold - sum(game.type_of(unit).bulk for unit in aboard)
        waiting: dict[int, _Boarding] = {}
        for stop, zone in enumerate(route if room else ()):
            for shore in game.board[zone].borders:
                if troops.get(shore) and not game.hostile(zone):
                    for unit in troops[shore]:
                        if unit.id not in taken:
                            waiting.setdefault(unit.id, (unit, shore, stop))
        boarding = sorted(self._best_load(list(waiting.values()), room), key=lambda one: one[2])
        own = (u for u in aboard if u.power == game.mover and game.type_of(u).fights)
        return Voyage(ship, route, tuple(boarding), (*own, *(unit for unit, _, _ in boarding)))

    def _best_load(self, waiting: list[_Boarding], room: int) -> tuple[_Boarding, ...]:
        """The dearest that fits."""
        types, few = self._game.types_of(self._game.mover), dict[str, list[_Boarding]]()
        for one in waiting:
            few.setdefault(one[0].kind, []).append(one)
        choice = [one for alike in few.values() for one in alike[:2]]
        loads = (load for count in (0, 1, 2) for load in combinations(choice, count))
        fitting = (load for load in loads if sum(types[u.kind].bulk for u, _, _ in load) <= room)
        return max(fitting, key=lambda load: sum(types[unit.kind].cost for unit, _, _ in load))
