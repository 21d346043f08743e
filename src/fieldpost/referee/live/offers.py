"""Where chosen units may go. Each offer is tried out first, so that it will be accepted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal

from msgspec import Struct

from fieldpost.referee.battle.sides import raiders_in
from fieldpost.referee.factories import has_factory
from fieldpost.referee.game import Game
from fieldpost.referee.live.trips import Trip
from fieldpost.referee.movement.guns import crowded_guns, under_fire
from fieldpost.referee.movement.landing_places import LandingPlan, as_they_stand, is_airfield
from fieldpost.referee.movement.moves import target_at_sea
from fieldpost.referee.movement.passengers import riders_among
from fieldpost.referee.movement.readiness import cannot_land
from fieldpost.referee.movement.routes import Route, quiet_flights, surface_routes
from fieldpost.referee.movement.stays import house_faults
from fieldpost.referee.orders import Mission
from fieldpost.referee.phases.combat_movement import pointless
from fieldpost.referee.phases.noncombat import lurks
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, units_text
from fieldpost.refusal import Refusal

Tone = Literal["attack", "raid", "move", "board", "land"]

# Faults that the next order can mend: an escort for the transports, a ship to find the submarines.
_PROVISIONAL = ("transport-alone", "combat-submarines")


class Offer(Struct):
    destination: str
    tone: Tone
    label: str
    route: Route
    orders: str
    """The text to send. It may be several orders: board, sail and land."""
    main: bool = True
    """A destination's main offers differ in what happens; the others only take another way."""
    fee: int = 0
    """What it costs, for the player to see before it is sent."""


class Offers(Struct):
    offers: list[Offer]
    note: str = ""
    """Why there are none."""


def offers_for(game: Game, ids: Sequence[int]) -> Offers:
    if game.state.phase not in (Phase.COMBAT_MOVEMENT, Phase.NONCOMBAT):
        return Offers([], f"Units do not move during {game.state.phase}.")
    wanted = set(ids)
    chosen = [
        (space, unit)
        for space, units in game.state.units.items()
        for unit in units
        if unit.id in wanted and game.may_order(unit)
    ]
    if len(chosen) != len(wanted) or len({space for space, _ in chosen}) != 1:
        return Offers([], f"Choose units of {game.mover}'s that are in one space.")
    planner = _Planner(game, chosen[0][0], [unit for _, unit in chosen])
    offers = planner.offers()
    return Offers(offers, "" if offers else planner.note)


class _Planner:
    def __init__(self, game: Game, space: str, units: list[Unit]) -> None:
        self.game, self.space, self.start = game, space, Trip(game)
        self.cargo = [unit for unit in units if unit.aboard and game.type_of(unit).domain != "air"]
        self.units = [unit for unit in units if unit not in self.cargo]
        self.aircraft = [unit for unit in self.units if game.type_of(unit).domain == "air"]
        self.surface = [unit for unit in self.units if unit not in self.aircraft]
        self.combat = game.state.phase is Phase.COMBAT_MOVEMENT
        self.flies = bool(self.aircraft) or any(game.type_of(unit).deck for unit in units)
        self.doomed = LandingPlan(game, as_they_stand(game)).shortfall if self.flies else 0
        self.note = "They can attack nothing." if self.combat else "They have nowhere to go."

    def offers(self) -> list[Offer]:
        at_sea = self.game.board[self.space].sea
        found: list[Iterator[Offer]] = []
        if self.surface:
            found += [self._marches(), self._drops()]
        elif self.aircraft:
            found.append(self._flights())
        if not self.aircraft:
            found.append(self._landings() if at_sea else self._ferries())
        offers = list(chain(*found))
        seen = set()
        on_foot = {offer.destination for offer in offers if offer.tone == "move"}
        for offer in offers:
            needless_ferry = offer.tone == "land" and offer.destination in on_foot
            offer.main = (offer.destination, offer.label) not in seen and not needless_ferry
            seen.add((offer.destination, offer.label))
        return offers

    def _try(
        self,
        trip: Trip | None,
        units: list[Unit],
        stops: Route,
        mission: Mission = "",
        drops: str = "",
        payload: str = "",
    ) -> Trip | None:
        try:
            trip = trip and trip.then(units, stops, mission, drops, payload)
        except Refusal as refusal:
            if refusal.rule != "movement-range":
                self.note = refusal.message
            return None
        return trip if trip and self._may_stay(trip) and self._can_land(trip) else None

    def _may_stay(self, trip: Trip) -> bool:
        game = trip.game
        faults = (fault for fault in house_faults(game) if fault.step == game.state.step)
        # Cargo may board where it could not stay: its ship can still sail on.
        if (fault := next(faults, None)) and not self._has_boarded(trip):
            self.note = fault.message
            return False
        return True

    def _has_boarded(self, trip: Trip) -> bool:
        ids = trip.game.turn.legs[-1].units
        return any(unit.aboard for unit in trip.game.find(trip.route[-1], ids))

    def _offer(self, trip: Trip, tone: Tone, label: str) -> Offer:
        fee = 0
        if violated := trip.game.turn.violated[len(self.game.turn.violated) :]:
            fee = self.game.state.cash[self.game.mover] - trip.game.state.cash[self.game.mover]
            label += f", paying {fee} IPCs to violate {' and '.join(violated)}"
        return Offer(trip.route[-1], tone, label, trip.route, trip.orders, fee=fee)

    def _can_land(self, trip: Trip) -> bool:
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

    def _is_target(self, space: str) -> bool:
        game = self.game
        return self.combat and (game.was_foreign(space) or bool(game.enemy_ships_in(space)))

    def _is_worthwhile(self, trip: Trip) -> bool:
        """Whether the phase could close on this move, given a landing or a rocket to come."""
        game, end = trip.game, trip.route[-1]
        units = game.find(end, [unit.id for unit in self.units])
        if not self.combat:
            crowded = any(fault.step == game.state.step for fault in crowded_guns(game))
            return not crowded and not any(lurks(game, unit, end) for unit in units)
        if all(game.type_of(unit).rocket_range for unit in units):
            return not game.was_foreign(end) and not game.turn.rockets
        beach = game.board[end].sea and any(map(game.was_foreign, game.board.coasts(end)))
        under_way = any(game.type_of(unit).hold and game.range_left(unit) for unit in units)
        # A transport's own landing is still to be ordered, unless it is to face the enemy's ships.
        hopeful = (beach or under_way) and not game.hostile(end)
        judged = [unit for unit in units if not (hopeful and game.type_of(unit).hold)]
        faults = (pointless(game, unit, end, {end} if hopeful else set()) for unit in judged)
        return all(fault.rule in _PROVISIONAL for fault in faults if fault)

    # By air

    def _flights(self) -> Iterator[Offer]:
        game, reach = self.game, min(map(self.game.range_left, self.units))
        quiet = quiet_flights(game, game.type_of(self.units[0]), self.space, reach)
        for there, distance in game.board.flight_distances(self.space).items():
            if distance > reach or there == self.space:
                continue
            if self.combat and target_at_sea(game, there):
                yield from self._sorties(there, quiet.get(there), "raid")
            if not self._worth_flying_to(there):
                continue
            target = self._is_target(there)
            yield from self._sorties(there, quiet.get(there), "attack" if target else "move")
            if target and game.was_hostile(there) and has_factory(game, there):
                yield from self._sorties(there, quiet.get(there), "raid")
                for name, payload in game.rules.payloads.items():
                    if trip := self._raid((self.space, there), name):
                        yield self._offer(trip, "raid", payload.label)

    def _worth_flying_to(self, there: str) -> bool:
        game = self.game
        if self._is_target(there):
            return True
        may_flee = game.board[self.space].sea and game.was_hostile(self.space)
        on_deck = game.board[there].sea and all(game.type_of(u).lands_on_decks for u in self.units)
        return (may_flee or not self.combat) and (on_deck or is_airfield(game, there))

    def _sorties(self, there: str, quiet: Route | None, tone: Tone) -> Iterator[Offer]:
        trip = next(filter(None, (self._fly(way, tone) for way in self._airways(there))), None)
        if not trip or not (tone == "raid" or self._is_worthwhile(trip)):
            return
        bombs = any(self.game.type_of(unit).raids for unit in self.units)
        escorted = not all(self.game.type_of(unit).raids for unit in self.units)
        target = target_at_sea(self.game, there) or "the factory"
        raid = f"Bomb {target}" + ", with an escort" * escorted if bombs else "Escort the raid"
        label = {"attack": "Attack", "raid": raid}.get(tone, "Fly there")
        guns = [space for space in trip.route[1:-1] if under_fire(self.game, self.units, space)]
        if guns and quiet and (detour := self._fly(quiet, tone)):
            yield self._offer(detour, tone, f"{label}, going round the guns")
        yield self._offer(trip, tone, label + f", under fire over {', '.join(guns)}" * bool(guns))

    def _airways(self, there: str) -> Iterator[Route]:
        """The open way; then, for a flight that is too long by it, short cuts over a neutral."""
        game = self.game
        yield self.space, there
        if self.combat and game.rules.neutral_fee is not None:
            out, back = map(game.board.flight_distances, (self.space, there))
            for over in filter(game.is_neutral, out):
                if over != there and out[over] + back[over] == out[there]:
                    yield self.space, over, there

    def _fly(self, stops: Route, tone: Tone) -> Trip | None:
        return self._raid(stops) if tone == "raid" else self._try(self.start, self.units, stops)

    def _raid(self, stops: Route, payload: str = "") -> Trip | None:
        """A payload goes with one of the bombers."""
        game = self.game
        bombers = [unit for unit in self.units if game.type_of(unit).raids]
        escorts = [unit for unit in self.units if unit not in bombers]
        if (escorts and not game.rules.raids.escorts) or not (
            bombers or raiders_in(game, stops[-1])
        ):
            return None
        trip: Trip | None = self.start
        if payload:
            trip = (
                self._try(trip, [bombers.pop(0)], stops, "bombing", payload=payload)
                if bombers
                else None
            )
        trip = self._try(trip, bombers, stops, "bombing") if bombers else trip
        return self._try(trip, escorts, stops, "escorting") if escorts else trip

    def _drops(self) -> Iterator[Offer]:
        """For bombers that were chosen together with a paratrooper each."""
        game = self.game
        kinds = {game.type_of(unit).drops for unit in self.aircraft}
        if (
            not (self.combat or all(game.type_of(unit).airlifts for unit in self.aircraft))
            or kinds != {unit.kind for unit in self.surface}
            or len(self.aircraft) != len(self.surface)
        ):
            return
        reach = min(map(game.range_left, self.aircraft))
        for there, distance in game.board.flight_distances(self.space).items():
            goal = game.was_foreign(there) if self.combat else is_airfield(game, there)
            if 0 < distance <= reach and goal and not game.board[there].sea:
                trip = self._try(self.start, self.aircraft, (self.space, there), drops=min(kinds))
                if trip and self.combat:
                    yield self._offer(trip, "attack", "Drop paratroopers")
                elif trip:
                    yield self._offer(trip, "move", "Airlift")

    # By land and sea

    def _marches(self) -> Iterator[Offer]:
        game = self.game
        riders = riders_among(game, self.surface)
        slowest = min((unit for unit in self.surface if unit not in riders), key=game.range_left)
        reached = {self.space}
        for route in surface_routes(
            game.seen_by(slowest.power), game.type_of(slowest), self.space, game.range_left(slowest)
        ):
            end = route[-1]
            # Aircraft that go along find their own way, unless the route is a special one.
            plain = end not in reached and (len(route) == 2 or bool(self.aircraft))
            reached.add(end)
            if end == self.space and not any(map(self._is_target, route)):
                continue
            trip = self._try(self.start, self.units, (self.space, end) if plain else route)
            if trip and self._is_worthwhile(trip):
                attack = self._is_target(end)
                label = self._purpose(end)
                if taken := [
                    s
                    for s in route[1:-1]
                    if s in trip.game.turn.former_owners and s not in game.turn.former_owners
                ]:
                    label = f"{'Sail' if game.board[end].sea else 'Blitz'} through {taken[0]}"
                yield self._offer(replace(trip, route=route), "attack" if attack else "move", label)

    def _purpose(self, end: str) -> str:
        game = self.game
        if not self._is_target(end):
            rocket = self.combat and all(game.type_of(unit).rocket_range for unit in self.units)
            return "Move there to launch a rocket" if rocket else "Move there"
        convoy = game.board[end].sea and game.is_enemy(game.state.owners.get(end))
        return "Take the convoy zone" if convoy and not game.enemies_in(end) else "Attack"

    def _ferries(self) -> Iterator[Offer]:
        """Board; or board, sail and land."""
        voyages = []
        board = self.game.board
        for zone in (*board.zones_off(self.space), *board.annexes_at(self.space)):
            if trip := self._try(self.start, self.units, (self.space, zone)):
                aboard = trip.game.find(zone, [unit.id for unit in self.units])
                ships = trip.game.find(zone, [unit.aboard or 0 for unit in aboard])
                onward = list(self._voyages(trip, zone, ships, aboard))
                settled = not any(trip.game.cannot_stay(u.power, u.kind, zone) for u in aboard)
                if onward or (settled and not self.combat):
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
            if game.type_of(ship).hold and game.may_order(unit)
            if not cannot_land(game, unit, ship, None)
        ]
        if cargo:
            ships = {*self.units, *game.find(zone, [unit.aboard or 0 for unit in cargo])}
            yield from self._voyages(self.start, zone, sorted(ships, key=lambda s: s.id), cargo)

    def _voyages(
        self, start: Trip, zone: str, ships: list[Unit], cargo: list[Unit]
    ) -> Iterator[Offer]:
        game = start.game
        transport = next(game.type_of(ship) for ship in ships if game.type_of(ship).hold)
        own = all(map(game.may_order, ships))
        routes: dict[str, Route] = {zone: (zone,)}
        for route in surface_routes(game, transport, zone, min(map(game.range_left, ships)) * own):
            routes.setdefault(route[-1], route)
        for beach, route in sorted(routes.items(), key=lambda item: game.hostile(item[0])):
            shores = [shore for shore in game.board.coasts(beach) if self._is_goal(shore)]
            sailed = self._try(start, ships, route) if shores and beach != zone else start
            label = f"Land {units_text(cargo)}" + f" after a sea battle in {beach}" * game.hostile(
                beach
            )
            if (
                any(game.cannot_stay(ship.power, ship.kind, beach) for ship in ships)
                and start.moves
            ):
                continue
            for shore in shores:
                if trip := self._try(sailed, cargo, (beach, shore)):
                    yield self._offer(trip, "attack" if self.combat else "land", label)

    def _is_goal(self, shore: str) -> bool:
        game = self.game
        if self.combat:
            return game.was_foreign(shore)
        return game.is_friend(game.state.owners.get(shore)) or shore in game.state.contested
