"""Whether the mover's aircraft can all come down, on land or on carriers that may yet move."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice

from fieldpost.referee.battle.schedule import will_fight
from fieldpost.referee.factories import output_left, production_limits, slipways
from fieldpost.referee.game import Game
from fieldpost.referee.matching import share_out
from fieldpost.referee.movement.decks import free_places
from fieldpost.referee.movement.readiness import cannot_travel
from fieldpost.referee.movement.routes import bar
from fieldpost.referee.points import movement as points
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit

PATIENCE = 2_000
"""Placings of carriers to try before settling for the best plan found."""

Freedom = Callable[[str, Unit], tuple[str, int]]
"""For a unit in a space: where a plan starts it from, and how far it may still go."""

Zones = frozenset[str]


@dataclass(frozen=True, slots=True)
class Deck:
    places: int
    zones: Zones
    """Where the carrier can be when the turn ends."""


def is_airfield(game: Game, space: str) -> bool:
    if game.board[space].sea:
        return False
    if space in game.state.contested or space in game.turn.settled:
        return any(game.is_friend(unit.power) for unit in game.garrison_of(space))
    return game.is_friend(game.first_owner(space)) and game.is_friend(game.state.owners[space])


def as_they_stand(game: Game) -> Freedom:
    """Aircraft have the range that is left, and so have carriers that are free to sail."""

    def freedom(space: str, unit: Unit) -> tuple[str, int]:
        if game.type_of(unit).domain == "air":
            return space, game.range_left(unit)
        if game.state.phase is Phase.COMBAT_MOVEMENT:
            bound = bool(game.journey(unit).steps) or will_fight(game, space)
        else:
            bound = cannot_travel(game, unit, space) is not None
        return space, 0 if bound else game.range_left(unit)

    return freedom


def at_rest(space: str, unit: Unit) -> tuple[str, int]:
    return space, 0


class LandingPlan:
    """The best that can be done for the mover's aircraft, supposing every battle is won."""

    def __init__(
        self, game: Game, freedom: Freedom, only: Callable[[Unit], bool] = lambda unit: True
    ) -> None:
        self._game, self._freedom = game, freedom
        self._closed = {game.mover: game.no_fly_spaces()}
        self._vetoes = bool(points.stay_veto(game))
        self._needy: dict[Unit, Zones] = {}
        for space, unit in game.own_units():
            if game.type_of(unit).domain == "air" and only(unit):
                zones = self._zones_short_of_land(unit, *freedom(space, unit))
                if zones is not None:
                    self._needy[unit] = zones
        self._fleets = list(self._possible_decks()) if self._needy else [[]]
        self.shortfall = self._shortfall(list(self._needy.values()))
        """How many aircraft are lost at best."""

    def at_risk(self) -> list[Unit]:
        """The aircraft that compete for too few places, or have none."""
        if not self.shortfall:
            return []
        wishes = list(self._needy.values())
        tight = set()
        for zones in set(wishes):
            others = list(wishes)
            others.remove(zones)
            if self._shortfall(others) < self.shortfall:
                tight.add(zones)
        return [unit for unit, zones in self._needy.items() if zones in tight or not tight]

    def _shortfall(self, wishes: list[Zones]) -> int:
        return len(wishes) - max(_most_landed(wishes, decks) for decks in self._fleets)

    def _zones_short_of_land(self, unit: Unit, space: str, reach: int) -> Zones | None:
        """None if it can reach an airfield."""
        game, zones = self._game, []
        if unit.power not in self._closed:
            self._closed[unit.power] = game.seen_by(unit.power).no_fly_spaces()
        for there, distance in game.board.flight_distances(space, self._closed[unit.power]).items():
            if distance > reach:
                break
            # A plan that gives it no range keeps it in place, even beside an annex.
            if (not reach and there != space) or (self._vetoes and self._shut(unit, space, there)):
                continue
            if is_airfield(game, there):
                return None
            if game.board[there].sea and game.type_of(unit).lands_on_decks:
                zones.append(there)
        return frozenset(zones)

    def _shut(self, unit: Unit, space: str, there: str) -> bool:
        """A unit that has not moved may stay where it could not go."""
        stays = there == space and not self._game.journey(unit).steps
        return not stays and bool(self._game.cannot_stay(unit.power, unit.kind, there))

    def _possible_decks(self) -> Iterator[list[Deck]]:
        """The carriers afloat, with each way of sharing new ones among the factories."""
        game = self._game
        afloat = [
            Deck(free_places(game, unit, zone), self._waters(unit, zone))
            for zone, units in game.state.units.items()
            if game.board[zone].sea
            for unit in units
            if game.type_of(unit).deck and game.is_friend(unit.power)
        ]
        yield afloat
        if not game.rules.carriers.fighters_wait_for_new_ones:
            return
        reserve = Counter(game.state.reserves.get(game.mover, {})).elements()
        new = [deck for kind in reserve if (deck := game.movers_type(kind).deck)]
        wanted = frozenset().union(*self._needy.values())
        yards = {name: wanted & {*slipways(game, name)} for name in production_limits(game)}
        useful = [name for name, zones in yards.items() if zones]
        count = output_left(game, [useful] * min(len(new), len(self._needy)))
        for names in islice(combinations_with_replacement(useful, count), PATIENCE // 10):
            if count and output_left(game, [[name] for name in names]) == count:
                yield afloat + [Deck(n, yards[name]) for n, name in zip(new, names, strict=False)]

    def _waters(self, carrier: Unit, zone: str) -> Zones:
        game = self._game
        if not game.commands(carrier):
            return frozenset((zone,))
        start, steps = self._freedom(zone, carrier)
        owners = game.seen_by(carrier.power)
        traits, zones = game.type_of(carrier), {start}
        annexed = bool(steps and game.board.annexes)
        for _ in range(steps + (annexed and bool(game.board[start].annex_of))):
            zones |= {
                there
                for here in zones
                for there in game.board.zones_off(here)
                if not bar(owners, traits, here, there) and self._clear(there)
            }
        if annexed:
            zones |= {
                annex
                for here in zones
                for annex in game.board.annexes_at(here)
                if not bar(owners, traits, here, annex)
            }
        shut = {z for z in zones if self._shut(carrier, start, z)} if self._vetoes else set()
        return frozenset(zones - shut)

    def _clear(self, zone: str) -> bool:
        """Friendly, or about to be won."""
        game = self._game
        fought_over = game.state.phase is Phase.COMBAT_MOVEMENT and will_fight(game, zone)
        if game.is_enemy(game.state.owners.get(zone)):
            return fought_over and any(game.type_of(unit).warship for unit in game.own_in(zone))
        return fought_over or not game.hostile(zone)


def _most_landed(wishes: list[Zones], decks: list[Deck]) -> int:
    """Let each carrier be in all its zones at once; then pin down any that would have to be."""
    best = 0
    untried = [decks]
    for _ in range(PATIENCE):
        if not untried or best == len(wishes):
            break
        decks = untried.pop()
        given = share_out(
            [[n for n, deck in enumerate(decks) if deck.zones & zones] for zones in wishes],
            {n: deck.places for n, deck in enumerate(decks)},
        )
        landed = sum(map(len, given.values()))
        if landed <= best:
            continue
        for n, fighters in given.items():
            if fighters and not decks[n].zones.intersection(*(wishes[f] for f in fighters)):
                untried += [
                    [*decks[:n], Deck(decks[n].places, frozenset((zone,))), *decks[n + 1 :]]
                    for zone in _distinct(decks[n].zones, wishes)
                ]
                break
        else:
            best = landed
    return best


def _distinct(zones: Zones, wishes: list[Zones]) -> list[str]:
    """One zone for each set of fighters that it would serve, the most wanted last."""
    served = {tuple(zone in wish for wish in wishes): zone for zone in sorted(zones)}
    return [served[key] for key in sorted(served, key=sum) if any(key)]
