"""Where the mover's units can get to in the present phase."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from fieldpost.bot.staff.sheet import move
from fieldpost.bot.staff.threats import steps_by_air
from fieldpost.referee.game import Game
from fieldpost.referee.movement.landing_places import is_airfield
from fieldpost.referee.movement.readiness import cannot_travel
from fieldpost.referee.movement.routes import Route, surface_routes
from fieldpost.referee.orders import Move
from fieldpost.referee.units import Unit


class Voyage(NamedTuple):
    """A transport's whole move."""

    ship: Unit
    route: Route
    boarding: tuple[tuple[Unit, str, int], ...]
    """Each unit, its territory, and the place in the route where it boards."""
    cargo: tuple[Unit, ...]
    """All that it has aboard at the end."""

    def orders(self, game: Game, beach: str | None) -> Iterator[Move]:
        sailed = 0
        for unit, territory, stop in self.boarding:
            if stop > sailed:
                yield move(game, [self.ship], self.route[sailed : stop + 1])
                sailed = stop
            yield move(game, [unit], (territory, self.route[stop]), onto=self.ship)
        if sailed < len(self.route) - 1:
            yield move(game, [self.ship], self.route[sailed:])
        if beach:
            yield move(game, self.cargo, (self.route[-1], beach))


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
        cargo = [u for u in game.cargo_of(ship, route[0]) if u.power == game.mover]
        room = game.type_of(ship).hold - sum(
            game.type_of(u).bulk for u in game.cargo_of(ship, route[0])
        )
        boarding: list[tuple[Unit, str, int]] = []
        for stop, zone in enumerate(route):
            waiting = [
                (unit, shore)
                for shore in (game.board[zone].borders if not game.hostile(zone) else ())
                for unit in troops.get(shore, ())
                if unit.id not in taken and unit not in cargo
            ]
            waiting.sort(key=lambda one: -game.type_of(one[0]).attack)
            smallest = min((game.type_of(unit).bulk for unit, _ in waiting), default=0)
            for unit, shore in waiting:
                bulk = game.type_of(unit).bulk
                # Two infantry are worth more than one tank that leaves no room.
                crowds_out = (
                    not cargo
                    and bulk > smallest
                    and room - bulk < smallest
                    and len([1 for u, _ in waiting if game.type_of(u).bulk == smallest]) > 1
                    and len(boarding) + ship.id % 3
                )
                if 0 < bulk <= room and not crowds_out:
                    room -= bulk
                    cargo.append(unit)
                    boarding.append((unit, shore, stop))
        return Voyage(
            ship, route, tuple(boarding), tuple(u for u in cargo if game.type_of(u).fights)
        )
