"""Where chosen units may go. Each offer is tried out first, so that it will be accepted."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fieldpost.referee.factories import has_factory
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import draws_fire
from fieldpost.referee.movement.landing_places import LandingPlan, as_they_stand, is_airfield
from fieldpost.referee.movement.likeness import likeness
from fieldpost.referee.movement.readiness import cannot_land
from fieldpost.referee.movement.routes import Route, quiet_flights, surface_routes
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import Lot, Move, Pin
from fieldpost.referee.play import apply
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, army_of, units_text
from fieldpost.refusal import Refusal

Tone = Literal["attack", "raid", "move", "board", "land"]


class Offer(Struct):
    destination: str
    tone: Tone
    label: str
    route: Route
    orders: str
    """The text to send. It may be several orders: board, sail and land."""
    main: bool = True
    """A destination's main offers differ in what happens; the others only take another way."""


class Offers(Struct):
    offers: list[Offer]
    note: str = ""
    """Why there are none."""


def offers_for(game: Game, ids: Sequence[int]) -> Offers:
    if game.state.phase not in (Phase.COMBAT_MOVEMENT, Phase.NONCOMBAT):
        return Offers([], f"Units do not move during {game.state.phase}.")
    wanted = set(ids)
    chosen = [(space, unit) for space, unit in game.own_units() if unit.id in wanted]
    if len(chosen) != len(wanted) or len({space for space, _ in chosen}) != 1:
        return Offers([], f"Choose units of {game.mover}'s that are in one space.")
    planner = _Planner(game, chosen[0][0], [unit for _, unit in chosen])
    offers = planner.offers()
    return Offers(offers, "" if offers else planner.note)


class _Trip:
    """Orders tried out one after another."""

    def __init__(self, game: Game, moves: tuple[Move, ...] = (), route: Route = ()) -> None:
        self.game, self.moves, self.route = game, moves, route

    def then(self, units: list[Unit], stops: Route, *, bombing: bool = False) -> "_Trip":
        """With one more order, written plainly unless that could mean other units."""
        lots = tuple(Lot(count, kind) for kind, count in army_of(units).items())
        move = Move(lots, stops[0], stops[-1], stops[1:-1], bombing)
        kinds = army_of(units)
        rivals = [unit for unit in self.game.own_in(stops[0]) if unit.kind in kinds]
        if not self._go_without_saying(units, rivals, stops[0]):
            move = replace(move, using=tuple(Pin(unit.id) for unit in units))
        after = apply(self.game, move)
        legs = after.turn.legs[len(self.game.turn.legs) :]
        return _Trip(after, (*self.moves, move), self.route[:-1] + legs[0].route)

    def _go_without_saying(self, units: list[Unit], rivals: list[Unit], space: str) -> bool:
        """Whether the referee would pick just these: all of a kind, or the first of like ones."""
        for kind, count in army_of(units).items():
            there = sorted((unit for unit in rivals if unit.kind == kind), key=lambda u: u.id)
            looks = {(likeness(self.game, unit, space), unit.aboard) for unit in there}
            if len(there) > count and (len(looks) > 1 or not {*there[:count]} <= {*units}):
                return False
        return True


class _Planner:
    def __init__(self, game: Game, space: str, units: list[Unit]) -> None:
        self.game, self.space = game, space
        self.cargo = [unit for unit in units if unit.aboard]
        self.units = [unit for unit in units if not unit.aboard]
        self.types = list(dict.fromkeys(map(game.type_of, self.units)))
        self.combat = game.state.phase is Phase.COMBAT_MOVEMENT
        self.flies = any(traits.domain == "air" or traits.deck for traits in self.types)
        self.doomed = LandingPlan(game, as_they_stand(game)).shortfall if self.flies else 0
        self.note = (
            "Nothing within their reach can be attacked."
            if self.combat
            else "They have nowhere to go."
        )

    def offers(self) -> list[Offer]:
        domains = {traits.domain for traits in self.types}
        found: list[Iterator[Offer]] = []
        if domains == {"air"}:
            found.append(self._flights())
        elif domains:
            found.append(self._marches())
        if domains == {"land"}:
            found.append(self._ferries())
        if self.game.board[self.space].sea and "air" not in domains:
            found.append(self._landings())
        offers, seen = [], set()
        for offer in chain(*found):
            offer.main = offer.main and (offer.destination, offer.label) not in seen
            seen.add((offer.destination, offer.label))
            offers.append(offer)
        return offers

    def _try(
        self, trip: _Trip, units: list[Unit], stops: Route, bombing: bool = False
    ) -> _Trip | None:
        try:
            return trip.then(units, stops, bombing=bombing)
        except Refusal as refusal:
            if refusal.rule != "movement-range":
                self.note = refusal.message
            return None

    def _offer(self, trip: _Trip, tone: Tone, label: str, main: bool = True) -> Offer:
        return Offer(
            trip.route[-1], tone, label, trip.route, "\n".join(map(write_order, trip.moves)), main
        )

    def _can_land(self, trip: _Trip) -> bool:
        if not self.flies:
            return True
        game, end = trip.game, trip.route[-1]
        free = as_they_stand(game)

        def freedom(space: str, unit: Unit) -> tuple[str, int]:
            arrived = not self.combat and space == end and game.type_of(unit).domain == "air"
            return (space, 0) if arrived else free(space, unit)

        if LandingPlan(game, freedom).shortfall > self.doomed:
            self.note = "Wherever they went, aircraft would be left with nowhere to land."
            return False
        return True

    def _fled(self, unit: Unit) -> bool:
        start = (self.game.journey(unit).route or (self.space,))[0]
        return self.game.board[start].sea and self.game.was_hostile(start)

    def _flights(self) -> Iterator[Offer]:
        game, reach = self.game, min(map(self.game.range_left, self.units))
        quiet = quiet_flights(game, self.types[0], self.space, reach)
        raiders = self.combat and all(traits.raids for traits in self.types)
        for there, distance in game.board.flight_distances(self.space).items():
            if not 0 < distance <= reach or not self._worth_flying_to(there):
                continue
            tone: Tone = "attack" if self.combat and game.was_hostile(there) else "move"
            missions: list[tuple[Tone, str]] = [
                (tone, "Attack" if tone == "attack" else "Fly there")
            ]
            if raiders and game.hostile(there) and has_factory(game, there):
                missions.append(("raid", "Bomb the factory"))
            for tone, label in missions:
                yield from self._flights_to(there, quiet.get(there), tone, label)

    def _worth_flying_to(self, there: str) -> bool:
        game = self.game
        if self.combat and game.hostile(there):
            return True
        if self.combat and not all(map(self._fled, self.units)):
            return False
        on_deck = game.board[there].sea and all(traits.lands_on_decks for traits in self.types)
        return on_deck or is_airfield(game, there)

    def _flights_to(
        self, there: str, quiet: Route | None, tone: Tone, label: str
    ) -> Iterator[Offer]:
        start = _Trip(self.game)
        trip = self._try(start, self.units, (self.space, there), tone == "raid")
        if not trip or not self._can_land(trip):
            return
        guns = [s for s in trip.route[1:-1] if draws_fire(self.game, self.types[0], s)]
        detour = self._try(start, self.units, quiet, tone == "raid") if guns and quiet else None
        if detour and self._can_land(detour):
            yield self._offer(detour, tone, f"{label}, going round the guns")
        yield self._offer(
            trip, tone, f"{label}, under fire over {', '.join(guns)}" if guns else label
        )

    def _marches(self) -> Iterator[Offer]:
        game = self.game
        surface = [unit for unit in self.units if game.type_of(unit).domain != "air"]
        slowest = min(surface, key=game.range_left)
        shortest: dict[str, Route] = {}
        for route in surface_routes(
            game, game.type_of(slowest), self.space, game.range_left(slowest)
        ):
            first = shortest.setdefault(route[-1], route) is route and route[-1] != self.space
            if not self._has_purpose(route):
                continue
            # Aircraft that go along find their own way, unless the route is a special one.
            plain = first and (len(route) == 2 or len(surface) < len(self.units))
            trip = self._try(_Trip(game), self.units, (route[0], route[-1]) if plain else route)
            if trip and self._can_land(trip):
                trip.route = route
                attack = self.combat and game.was_hostile(route[-1])
                label = "Attack" if attack else "Move there"
                if not game.board[self.space].sea and any(map(game.hostile, route[1:-1])):
                    label = f"Blitz through {route[1]}"
                yield self._offer(trip, "attack" if attack else "move", label)

    def _has_purpose(self, route: Route) -> bool:
        game, end = self.game, route[-1]
        if not self.combat:
            return end != self.space and not game.hostile(end)
        if game.was_hostile(end) or all(map(self._fled, self.units)):
            return True
        if any(traits.domain == "air" for traits in self.types) or (
            end == self.space and game.board[end].sea
        ):
            return False
        if not game.board[end].sea:
            walked = game.journey(self.units[0]).route[1:] + route[1:]
            return any(map(game.was_hostile, walked))
        on_the_way = any(traits.hold for traits in self.types) and len(route) - 1 < min(
            map(game.range_left, self.units)
        )
        return on_the_way or any(map(game.was_hostile, game.board.coasts(end)))

    def _ferries(self) -> Iterator[Offer]:
        """Board; or board, sail and land."""
        voyages = []
        for zone in self.game.board.zones_off(self.space):
            if trip := self._try(_Trip(self.game), self.units, (self.space, zone)):
                aboard = trip.game.find(zone, [unit.id for unit in self.units])
                ships = trip.game.find(zone, [unit.aboard or 0 for unit in aboard])
                onward = list(self._voyages(trip, zone, ships, aboard))
                if onward or not self.combat:
                    yield self._offer(trip, "board", "Board")
                voyages += [offer for offer in onward if offer.destination != self.space]
        yield from sorted(voyages, key=lambda offer: len(offer.route))

    def _landings(self) -> Iterator[Offer]:
        """Land the chosen cargo or, if only ships were chosen, all that they can."""
        game, zone = self.game, self.space
        cargo = self.cargo or [
            unit
            for ship in self.units
            for unit in game.cargo_of(ship, zone)
            if unit.power == game.mover and not cannot_land(game, unit, ship, None)
        ]
        if cargo:
            ships = list({*self.units, *game.find(zone, [unit.aboard or 0 for unit in cargo])})
            ships.sort(key=lambda ship: ship.id)
            yield from self._voyages(_Trip(game), zone, ships, cargo)

    def _is_goal(self, shore: str) -> bool:
        return self.game.was_hostile(shore) if self.combat else not self.game.hostile(shore)

    def _voyages(
        self, start: _Trip, zone: str, ships: list[Unit], cargo: list[Unit]
    ) -> Iterator[Offer]:
        game = start.game
        own = all(ship.power == game.mover for ship in ships)
        transport = next(game.type_of(ship) for ship in ships if game.type_of(ship).hold)
        reach = min(map(game.range_left, ships)) if own else 0
        routes: dict[str, Route] = {zone: (zone,)}
        for route in surface_routes(game, transport, zone, reach):
            routes.setdefault(route[-1], route)
        for beach, route in sorted(routes.items(), key=lambda item: game.hostile(item[0])):
            shores = [t for t in game.board.coasts(beach) if self._is_goal(t)]
            sailed = self._try(start, ships, route) if shores and beach != zone else start
            if not sailed or (sailed is not start and not self._can_land(sailed)):
                continue
            for shore in shores:
                if trip := self._try(sailed, cargo, (beach, shore)):
                    label = f"Land {units_text(cargo)}"
                    if game.hostile(beach):
                        label += f" after a sea battle in {beach}"
                    yield self._offer(trip, "attack" if self.combat else "land", label)
