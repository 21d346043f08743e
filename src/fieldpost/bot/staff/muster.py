"""Who could still join an attack on each target, as attacks are decided one by one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from fieldpost.bot.staff.keeps import building_site, danger, defenders_needed, keeps, recruits_for
from fieldpost.bot.staff.reach import FAR, Reach, Voyage
from fieldpost.bot.staff.survey import Survey
from fieldpost.bot.staff.threats import steps_by_air
from fieldpost.referee.battle.sides import defenders_in
from fieldpost.referee.movement.landing_places import is_airfield
from fieldpost.referee.movement.routes import Route
from fieldpost.referee.units import Unit


class Party(NamedTuple):
    """One unit on its way to a target, or one transport's load."""

    units: tuple[Unit, ...]
    route: Route
    voyage: Voyage | None = None


class Muster:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._game, game = survey, survey.game, survey.game
        self.reach = Reach(game)
        self.attacks: dict[str, list[Party]] = {}
        """Those decided so far, by target."""
        self.busy: set[int] = set()
        self.ships: dict[Unit, str] = {}
        """The mover's that can sail, and where they are."""
        zones = (
            zone
            for zone in survey.world.sea
            if game.enemy_ships_in(zone) or game.is_enemy(game.state.owners.get(zone))
        )
        self.defenders = {name: defenders_in(game, name) for name in (*survey.enemy_land, *zones)}
        """Of every target."""
        self._keeps, self._site = keeps(survey), building_site(survey)
        self._tied: dict[tuple[frozenset[str], str], set[int]] = {}
        self._able: dict[str, list[Party]] = defaultdict(list)
        self._troops: dict[str, list[Unit]] = defaultdict(list)
        for space, unit in survey.at_hand():
            if not unit.aboard and self.reach.is_free(unit, space):
                self._enlist(space, unit)
        self._transports = [ship for ship in self.ships if game.type_of(ship).hold]

    def commit(self, target: str, parties: Sequence[Party]) -> None:
        self.attacks.setdefault(target, []).extend(parties)
        self._tied.clear()
        self.busy.update(unit.id for party in parties for unit in party.units)
        self.busy.update(party.voyage.ship.id for party in parties if party.voyage)

    def free_for(self, target: str) -> tuple[list[Party], list[Party]]:
        """Those on the surface, the cheapest first and any by sea last; and those in the air."""
        game = self._game
        by_sea = self._transports and not game.board[target].sea
        if target not in self._able and not (by_sea and self._survey.world.shores[target]):
            return [], []
        tied = self._tied_down(target)
        free = [party for party in self._able.get(target, ()) if party.units[0].id not in tied]
        free.sort(key=lambda party: (game.type_of(party.units[0]).cost, len(party.route)))
        air = [party for party in free if game.type_of(party.units[0]).domain == "air"]
        air.sort(key=self.is_stranded)
        surface = [party for party in free if game.type_of(party.units[0]).domain != "air"]
        if by_sea:
            surface += self._landings(target, tied | {party.units[0].id for party in surface})
        return surface, air

    def is_stranded(self, party: Party) -> bool:
        """Whether an aircraft could land afterwards only where the enemy would overrun it."""
        (base, *_, target), traits = party.route, self._game.type_of(party.units[0])
        if self._game.board[base].sea or not self._survey.temper.looks_ahead:
            return False
        steps = self._game.board.flight_distances(base)[target]
        return steps + self._to_a_haven.get(target, FAR) > traits.move

    @cached_property
    def _to_a_haven(self) -> dict[str, int]:
        survey, game = self._survey, self._game
        fields = (name for name in survey.friendly_land if is_airfield(game, name))
        return steps_by_air(
            game,
            (
                name
                for name in fields
                if name in self._keeps or danger(survey, name, survey.garrison(name)) < 0.5
            ),
        )

    def _enlist(self, space: str, unit: Unit) -> None:
        traits = self._game.type_of(unit)
        if traits.domain == "air":
            for target in filter(self.defenders.get, self._sorties(space, traits.move)):
                self._able[target].append(Party((unit,), (space, target)))
            return
        if traits.domain == "land":
            self._troops[space].append(unit)
        else:
            self.ships[unit] = space
        for target, route in self.reach.routes(unit, space).items() if not traits.hold else ():
            if target in self.defenders and (not traits.deck or target == space):
                self._able[target].append(Party((unit,), route))

    def _sorties(self, base: str, flies: int) -> Iterator[str]:
        """Those with range left for an airfield, or for the carrier that they start from."""
        from_a_deck = self._game.board[base].sea
        for target, steps in self.reach.flights(base, flies):
            home = min(self.reach.to_an_airfield.get(target, FAR), steps if from_a_deck else FAR)
            if steps + home <= flies:
                yield target

    def _tied_down(self, target: str) -> set[int]:
        """Units in other attacks, and those that the keeps would need once the target is taken."""
        survey, game = self._survey, self._game
        near = any(target in survey.world.next_to[keep] for keep in self._keeps)
        spent = frozenset([*self.attacks, *[target] * near])
        if (key := (spent, target if near else "")) not in self._tied:
            tied = self._tied[key] = set(self.busy)
            eager = {party.units[0].id for parties in self._able.values() for party in parties}
            for keep in self._keeps:
                vital = game.board[keep].capital or keep == self._site
                if not vital and target in survey.world.next_to[keep]:
                    continue  # From there the troops could take it back.
                around = (self._troops.get(name, ()) for name in survey.world.within(keep, 1))
                able = [unit for troops in around for unit in troops if unit.id not in tied]
                able.sort(key=lambda unit: (unit.id in eager, game.type_of(unit).cost))
                leaving = {unit.id for unit in self._troops.get(keep, ())}
                standing = survey.garrison(keep, leaving) + recruits_for(survey, keep)
                tied.update(u.id for u in defenders_needed(survey, keep, standing, able, spent))
        return self._tied[key] | self.busy

    def _landings(self, target: str, taken: set[int]) -> Iterator[Party]:
        """Each transport's fullest load, through the zone that most of the others use."""
        shores, used = self._survey.world.shores[target], Counter[str]()
        zones = [zone for zone in shores if zone in self.attacks or not self._game.hostile(zone)]
        for ship in (ship for ship in self._transports if ship.id not in taken):
            routes = (r for r in self.reach.all_routes(ship, self.ships[ship]) if r[-1] in zones)
            voyages = (self.reach.voyage(ship, route, self._troops, taken) for route in routes)
            best = max(voyages, key=lambda one: (len(one.cargo), used[one.route[-1]]), default=None)
            if best and best.cargo:
                taken.update(unit.id for unit in best.cargo)
                used[best.route[-1]] += 1
                yield Party(best.cargo, best.route, best)
