"""Combat movement: the attacks that gain most, once the enemy's reply is paid for."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fieldpost.bot.staff.exact import prospect
from fieldpost.bot.staff.forces import Piece, cost_of, guess, piece_of
from fieldpost.bot.staff.keeps import defenders_needed, keeps, recruits_for
from fieldpost.bot.staff.reach import Reach, Voyage
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.bot.staff.survey import CAPITAL, Survey
from fieldpost.referee.battle.raids import most_harm
from fieldpost.referee.battle.sides import defenders_in
from fieldpost.referee.battle.volleys import FACES
from fieldpost.referee.factories import has_factory
from fieldpost.referee.movement.guns import gun_value
from fieldpost.referee.movement.routes import Route
from fieldpost.referee.orders import Move, Order
from fieldpost.referee.units import Unit

EFFORT = 0.04
"""What it costs to tie a unit down, for each IPC of its price."""
AVERAGE_DIE = 3.5
DETOUR = 0.3
OVERWHELMING = 2
BLOCKADE = 6
"""The worth of clearing the zone off an enemy capital."""


class _Party(NamedTuple):
    """One unit on its way to a target, or one transport's load."""

    units: tuple[Unit, ...]
    route: Route
    voyage: Voyage | None = None


class _Plan(NamedTuple):
    gain: float
    target: str
    parties: list[_Party]


def combat_moves(survey: Survey) -> list[Order]:
    planner = _Planner(survey)
    planner.choose()
    planner.reinforce()
    return planner.orders()


class _Planner:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._game = survey, survey.game
        self._reach = Reach(survey.game)
        self._busy: set[int] = set()
        self._keeps = keeps(survey)
        self._guards: dict[frozenset[str], set[int]] = {}
        self._plans: dict[str, _Plan] = {}
        self._able: dict[str, list[_Party]] = defaultdict(list)
        self._troops: dict[str, list[Unit]] = defaultdict(list)
        self._transports: list[tuple[str, Unit]] = []
        self._warships: list[tuple[str, Unit]] = []
        game = survey.game
        fleets = [zone for zone in survey.world.sea if game.enemy_ships_in(zone)]
        convoys = [zone for zone in survey.world.sea if game.is_enemy(game.state.owners.get(zone))]
        self._defenders = {
            t: defenders_in(game, t) for t in (*survey.enemy_land, *fleets, *convoys)
        }
        for space, unit in survey.at_hand():
            if not unit.aboard and self._reach.is_free(unit, space):
                self._enlist(space, unit)

    def _enlist(self, space: str, unit: Unit) -> None:
        game, reach, traits = self._game, self._reach, self._game.type_of(unit)
        if traits.hold:
            self._transports.append((space, unit))
        elif traits.domain == "air":
            for target, steps in reach.flights(space, traits.move):
                home = min(
                    reach.to_an_airfield.get(target, 99), steps if game.board[space].sea else 99
                )
                if self._defenders.get(target) and steps + home <= traits.move:
                    self._able[target].append(_Party((unit,), (space, target)))
        else:
            if traits.domain == "land":
                self._troops[space].append(unit)
            else:
                self._warships.append((space, unit))
            for target, route in reach.routes(unit, space).items():
                if target in self._defenders and (not traits.deck or target == space):
                    self._able[target].append(_Party((unit,), route))

    def choose(self) -> None:
        """The best attack first. Each of the others is weighed again when its turn comes."""
        queue = [(-plan.gain, plan.target) for plan in map(self._best, self._defenders) if plan]
        heapq.heapify(queue)
        while queue:
            _, target = heapq.heappop(queue)
            if target in self._plans or not (plan := self._best(target)):
                continue
            if queue and -plan.gain > queue[0][0] + 1:
                heapq.heappush(queue, (-plan.gain, target))
            elif self._bears_exact_odds(plan):
                self._adopt(plan)
                for shore in (
                    self._survey.world.shores[target] if self._game.board[target].sea else ()
                ):
                    if shore in self._defenders:
                        heapq.heappush(queue, (-plan.gain, shore))

    def reinforce(self) -> None:
        """Idle aircraft join in, and so do troops that can hold the ground or are wanted there."""
        survey = self._survey
        for plan in sorted(
            self._plans.values(), key=lambda plan: -survey.prizes.get(plan.target, 0)
        ):
            surface, air = self._free_for(plan.target)
            ahead = survey.prizes.get(plan.target, 0) * 0.8
            inland = any(map(self._game.hostile, survey.world.next_to[plan.target]))
            surface = [
                one
                for one in surface
                if (inland if one.voyage else ahead >= survey.pull.get(one.route[0], ahead + 1))
            ]
            for more in (air, surface):
                parties = self._plans[plan.target].parties
                before, after = (
                    self._gain(plan.target, p, effort=0) for p in (parties, parties + more)
                )
                if more and after >= before - (more is surface):
                    self._adopt(plan._replace(parties=parties + more))

    def orders(self) -> list[Order]:
        sheet = Sheet(self._game)
        for plan in self._plans.values():
            if sheet.give(*self._moves(sheet, plan)):
                self._bombard(sheet, plan)
        self._raid(sheet)
        return sheet.finished()

    def _raid(self, sheet: Sheet) -> None:
        """Bombers with nothing better to do strike a factory, where that is worth the flak."""
        game, reach = self._game, self._reach
        room = {
            name: most_harm(game, name)[1]
            for name in self._survey.enemy_land
            if has_factory(game, name) and name not in self._plans and game.board[name].value > 2
        }
        for space, unit in self._survey.at_hand():
            traits = game.type_of(unit)
            if not traits.raids or unit.id in self._busy:
                continue
            for target, steps in reach.flights(space, traits.move):
                shot_down = gun_value(game, target) / FACES
                pays = (1 - shot_down) * min(
                    room.get(target, 0), AVERAGE_DIE
                ) > shot_down * traits.cost
                if pays and steps + reach.to_an_airfield.get(target, 99) <= traits.move:
                    raid = replace(move(sheet.game, [unit], (space, target)), mission="bombing")
                    if sheet.give(raid):
                        room[target] -= round(AVERAGE_DIE)
                        break

    def _adopt(self, plan: _Plan) -> None:
        self._plans[plan.target] = plan
        self._guards.clear()
        for party in plan.parties:
            self._busy.update(unit.id for unit in party.units)
            if party.voyage:
                self._busy.add(party.voyage.ship.id)

    def _tied_down(self, target: str) -> set[int]:
        """Units in other attacks, and those that the keeps would need once the target is taken."""
        survey, game = self._survey, self._game
        near = any(target in survey.world.next_to[keep] for keep in self._keeps)
        spent = frozenset([*self._plans, *[target] * near])
        if spent not in self._guards:
            tied = self._guards[spent] = set(self._busy)
            eager = {party.units[0].id for parties in self._able.values() for party in parties}
            for keep in self._keeps:
                able = [
                    unit
                    for name in survey.world.within(keep, 1)
                    for unit in self._troops.get(name, ())
                    if unit.id not in tied
                ]
                able.sort(key=lambda unit: (unit.id in eager, game.type_of(unit).cost))
                leaving = {unit.id for unit in self._troops.get(keep, ())}
                standing = survey.garrison(keep, leaving) + recruits_for(survey, keep)
                tied.update(u.id for u in defenders_needed(survey, keep, standing, able, spent))
        return self._guards[spent]

    def _free_for(self, target: str) -> tuple[list[_Party], list[_Party]]:
        """Those on the surface, the cheapest first and any by sea last; and those in the air."""
        game, tied = self._game, self._tied_down(target)
        free = [party for party in self._able.get(target, ()) if party.units[0].id not in tied]
        free.sort(key=lambda party: (game.type_of(party.units[0]).cost, len(party.route)))
        air = [party for party in free if game.type_of(party.units[0]).domain == "air"]
        surface = [party for party in free if game.type_of(party.units[0]).domain != "air"]
        if not game.board[target].sea and self._transports:
            surface += self._landings(target, tied | {party.units[0].id for party in surface})
        return surface, air

    def _landings(self, target: str, taken: set[int]) -> Iterator[_Party]:
        game = self._game
        zones = [
            z for z in self._survey.world.shores[target] if z in self._plans or not game.hostile(z)
        ]
        used: dict[str, int] = defaultdict(int)
        for origin, ship in self._transports:
            routes = [r for r in self._reach.all_routes(ship, origin) if r[-1] in zones]
            voyages = [
                self._reach.voyage(ship, r, self._troops, taken)
                for r in routes
                if ship.id not in taken
            ]
            best = max(voyages, key=lambda v: (len(v.cargo), used[v.route[-1]]), default=None)
            if best and best.cargo:
                taken.update(unit.id for unit in best.cargo)
                used[best.route[-1]] += 1
                yield _Party(best.cargo, best.route, best)

    def _best(self, target: str) -> _Plan | None:
        if target not in self._able and not (
            self._transports and self._survey.world.shores[target]
        ):
            return None
        surface, air = self._free_for(target)
        at_sea, least = self._game.board[target].sea, self._least_chance(target)
        if not surface and not (air and at_sea):
            return None
        theirs = self._theirs(target)
        if guess(self._pieces(surface + air), theirs).chance < least - 0.1:
            return None
        best = None
        for aircraft in _growing(len(air), 0):
            good = 0
            for troops in _growing(len(surface), 0 if at_sea and aircraft else 1):
                parties = surface[:troops] + air[:aircraft]
                chance = guess(self._pieces(parties), theirs).chance
                if (chance >= least - 0.1 and good < 4) or troops == len(surface):
                    good += 1
                    gain = self._gain(target, parties)
                    if chance >= least - 0.1 and gain > (best.gain if best else 0):
                        best = _Plan(gain, target, parties)
        return best

    def _least_chance(self, target: str) -> float:
        """A side that is far ahead wears down a capital or a fleet, attack after attack."""
        survey = self._survey
        siege = survey.worth(target) > CAPITAL or self._game.board[target].sea
        return 0 if siege and survey.boldness > OVERWHELMING else survey.temper.least_chance

    def _pieces(self, parties: Sequence[_Party]) -> list[Piece]:
        return self._survey.pieces(unit for party in parties for unit in party.units)

    def _theirs(self, target: str) -> list[Piece]:
        game = self._game

        def laden(unit: Unit) -> Piece:
            piece = piece_of(game.type_of(unit))
            cargo = game.cargo_of(unit, target) if game.type_of(unit).hold else ()
            return piece._replace(cost=piece.cost + self._survey.cost_of(cargo)) if cargo else piece

        return list(map(laden, self._defenders[target]))

    def _gain(self, target: str, parties: Sequence[_Party], effort: float = EFFORT) -> float:
        survey, game = self._survey, self._game
        ours, worth = self._pieces(parties), survey.worth(target)
        fight = guess(ours, self._theirs(target))
        if game.board[target].sea:
            capital = any(
                game.board[s].capital and game.hostile(s) for s in survey.world.shores[target]
            )
            worth += BLOCKADE * (capital and survey.lift > 0)
        flak = gun_value(game, target) / FACES * cost_of(p for p in ours if p.domain == "air")
        gain = (
            fight.defender_loss * survey.boldness
            - fight.attacker_loss
            - flak
            - effort * cost_of(ours)
        )
        spent = {target, *self._plans}
        holding = [piece for piece in fight.survivors if piece.domain != "air"]
        if survey.temper.looks_ahead and (threat := survey.threats.against(target, spent)):
            worth *= 1 - guess(threat, holding).chance / (4 if worth > CAPITAL else 2)
        gain += fight.chance * (worth - survey.risk(target, holding, spent))
        return gain - self._shipping_risk(parties, spent) - self._detour(target, parties)

    def _detour(self, target: str, parties: Sequence[_Party]) -> float:
        """What it costs to send troops away from where they are wanted."""
        survey, cost = self._survey, 0.0
        prize = survey.prizes.get(target, 0)
        for party in parties if prize else ():
            if self._game.type_of(party.units[0]).domain == "land":
                pull = survey.sea_pull if party.voyage else survey.march_pull
                wanted = pull.get(party.route[0]) or prize
                cost += DETOUR * survey.cost_of(party.units) * max(1 - prize / wanted, 0)
        return cost

    def _shipping_risk(self, parties: Sequence[_Party], spent: set[str]) -> float:
        survey, fleets = self._survey, dict[str, list[Unit]]()
        for party in parties:
            if party.voyage:
                fleets.setdefault(party.route[-1], []).append(party.voyage.ship)
        risk = 0.0
        for zone, ships in fleets.items():
            escorts = [
                ship
                for origin, ship in (*self._warships, *self._transports)
                if origin != zone
                and ship not in ships
                and ship.id not in self._busy
                and zone in self._reach.routes(ship, origin)
            ]
            ids = {ship.id for ship in ships}
            risk += survey.risk(
                zone, survey.garrison(zone, ids) + survey.pieces(ships + escorts), spent
            )
        return risk

    def _bears_exact_odds(self, plan: _Plan) -> bool:
        survey, target = self._survey, plan.target
        if not (defenders := self._defenders[target]):
            return True
        units = [unit for party in plan.parties for unit in party.units]
        worth = survey.worth(target)
        odds = prospect(self._game, target, units, defenders, keep_land_unit=worth > CAPITAL)
        gain = odds.takes * worth + odds.defender_loss * survey.boldness - odds.attacker_loss
        by_air = self._game.board[target].sea and odds.defender_loss > 2 * odds.attacker_loss
        return (gain > 0 or not survey.temper.looks_ahead) and (
            odds.takes >= self._least_chance(target) or by_air
        )

    def _moves(self, sheet: Sheet, plan: _Plan) -> Iterator[Move]:
        together: dict[Route, list[Unit]] = defaultdict(list)
        for party in plan.parties:
            if not party.voyage and party.route[0] != party.route[-1]:
                together[party.route] += party.units
        yield from (move(sheet.game, units, route) for route, units in together.items())
        for party in plan.parties:
            if party.voyage:
                yield from party.voyage.orders(plan.target)

    def _bombard(self, sheet: Sheet, plan: _Plan) -> None:
        zones = [party.route[-1] for party in plan.parties if party.voyage]
        for origin, ship in self._warships if zones and self._defenders[plan.target] else ():
            route = self._reach.routes(ship, origin).get(zones[0])
            if self._game.type_of(ship).bombard and ship.id not in self._busy and route:
                self._busy.add(ship.id)
                if len(route) > 1:
                    sheet.give(move(sheet.game, [ship], route))


def _growing(most: int, least: int) -> Iterator[int]:
    """Sizes to try: each of the small ones, and then fewer and fewer."""
    size = least
    while size < most:
        yield size
        size += 1 + size // 3
    if most >= least:
        yield most
