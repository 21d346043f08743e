"""Non-combat moves at sea: transports fetch and land troops, and warships cover them."""

from collections import Counter, defaultdict

from fieldpost.bot.staff.forces import Piece
from fieldpost.bot.staff.reach import Reach, Voyage
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.bot.staff.survey import BY_SEA, Survey
from fieldpost.referee.movement.decks import aloft
from fieldpost.referee.units import Unit

ABOARD = 0.5
"""What troops are worth that keep their ship from fetching more."""
BEARABLE = 3
"""IPCs that a fleet may expect to lose where it ends its move."""


class Sailings:
    def __init__(self, survey: Survey, reach: Reach, sheet: Sheet, idle: dict[Unit, str]) -> None:
        """Troops that board are taken out of `idle`."""
        self._survey, self._reach, self._sheet, self._idle = survey, reach, sheet, idle
        game = survey.game
        self._free = {
            unit: zone
            for zone, unit in survey.at_hand()
            if game.type_of(unit).domain == "sea" and reach.is_free(unit, zone)
        }
        self._troops: dict[str, list[Unit]] = defaultdict(list)
        for unit, name in idle.items():
            if name not in survey.to_the_front:
                self._troops[name].append(unit)
        self._aboard: set[int] = set()

    def ferry(self) -> None:
        survey, game = self._survey, self._survey.game
        ships = [ship for ship in self._free if game.type_of(ship).hold]
        if not ships:
            return
        supply = Counter({name: len(troops) for name, troops in self._troops.items()})
        yards = [name for name in survey.outputs if name not in survey.to_the_front]
        if yards:
            supply[max(yards, key=survey.pull.__getitem__)] += 4
        homeward = survey.over_the_sea(
            {
                name: min(count, 12) * max(survey.sea_pull[zone] for zone in zones)
                for name, count in supply.items()
                if (zones := survey.world.shores[name])
            }
        )
        for ship in sorted(ships, key=lambda ship: not game.cargo_of(ship, self._free[ship])):
            self._sail(ship, homeward)

    def _sail(self, ship: Unit, homeward: dict[str, float]) -> None:
        survey, origin = self._survey, self._free[ship]
        options: list[tuple[tuple[bool, float], Voyage, str | None]] = []
        for route in self._reach.all_routes(ship, origin):
            voyage, zone = self._reach.voyage(ship, route, self._troops, self._aboard), route[-1]
            if not (load := len(voyage.cargo)):
                options.append(((False, homeward[zone]), voyage, None))
                continue
            options.append(((True, load * survey.sea_pull[zone] * ABOARD), voyage, None))
            for shore in survey.world.shores[zone]:
                if shore in survey.march_pull and self._can_hold(shore, voyage):
                    options.append(((True, load * survey.march_pull[shore]), voyage, shore))
        options.sort(key=lambda option: option[0], reverse=True)
        risks: dict[str, float] = {}
        for _, voyage, _ in options:
            if (zone := voyage.route[-1]) not in risks:
                risks[zone] = self._risk(zone, ship)
                if risks[zone] <= BEARABLE:
                    break
        zone = min(risks, key=risks.__getitem__)
        _, voyage, beach = next(option for option in options if option[1].route[-1] == zone)
        del self._free[ship]
        # Troops that would only sit aboard off their own coast wait for the next turn ashore.
        boarding = (one for one in voyage.boarding if beach or one[2] < len(voyage.route) - 1)
        if self._sheet.give(*voyage._replace(boarding=tuple(boarding)).orders(beach)):
            for unit, _, _ in voyage.boarding:
                self._aboard.add(unit.id)
                del self._idle[unit]
            self._cover(zone)

    def _can_hold(self, beach: str, voyage: Voyage) -> bool:
        survey = self._survey
        convoy = survey.pieces(voyage.cargo) * max(1, survey.lift // 2)
        dear = survey.game.board[beach].capital
        return dear or survey.risk(beach, survey.garrison(beach) + convoy) <= BEARABLE

    def _afloat(self, zone: str) -> list[Piece]:
        """What is sure to be there, as the orders stand."""
        game, leaving = self._sheet.game, {ship.id for ship in self._free}
        if any(game.type_of(ship).deck for ship, at in self._free.items() if at == zone):
            leaving.update(unit.id for unit in aloft(game, zone))
        units = (u for u in game.units_in(zone) if game.is_friend(u.power) and u.id not in leaving)
        return [piece for piece in self._survey.pieces(units) if piece.domain != "land"]

    def _escorts(self, zone: str) -> list[Unit]:
        game = self._survey.game
        return [
            ship
            for ship, origin in self._free.items()
            if not game.type_of(ship).hold and zone in self._reach.routes(ship, origin)
        ]

    def _with_fighters(self, ships: list[Unit]) -> list[Unit]:
        game, party = self._sheet.game, list(ships)
        for ship in ships:
            if places := game.type_of(ship).deck:
                there = (u for u in aloft(game, self._free[ship]) if u.power == game.mover)
                party += [unit for unit in there if unit not in party][:places]
        return party

    def _risk(self, zone: str, ship: Unit) -> float:
        survey = self._survey
        if not survey.threats.against(zone):
            return 0
        fleet = survey.pieces([ship, *self._with_fighters(self._escorts(zone))])
        return survey.risk(zone, self._afloat(zone) + fleet)

    def _cover(self, zone: str) -> None:
        """Call in warships until an attack on the zone would not pay."""
        survey = self._survey
        for ship in sorted(self._escorts(zone), key=lambda ship: self._free[ship] != zone):
            if not survey.risk(zone, self._afloat(zone)):
                return
            self._send(ship, zone)

    def gather(self) -> None:
        """The other warships join the transports or, with none, seek out the enemy's ships."""
        survey, game = self._survey, self._sheet.game
        convoys = Counter(zone for zone, unit in game.own_units() if game.type_of(unit).hold)
        for zone, _ in convoys.most_common():
            if zone in survey.world.steps:
                self._cover(zone)
        hunted = {
            z: 0.8
            for z in survey.world.sea
            if game.enemy_ships_in(z) or game.is_enemy(game.state.owners.get(z))
        }
        goals = hunted | {zone: count**0.5 for zone, count in convoys.items()}
        while self._free:
            ship, origin = next(iter(self._free.items()))
            zones = sorted(
                self._reach.routes(ship, origin),
                key=lambda z: -survey.world.drawn(z, goals, BY_SEA),
            )
            risks = {zone: self._risk(zone, ship) for zone in zones}
            zone = min(zones, key=lambda zone: max(risks[zone], BEARABLE))
            for one in self._escorts(zone) if survey.threats.against(zone) else ():
                self._send(one, zone)
            if ship in self._free:
                self._send(ship, zone)

    def _send(self, ship: Unit, zone: str) -> None:
        """A carrier takes its fighters along, and stays for any that could not follow."""
        game, party = self._sheet.game, self._with_fighters([ship])
        route = self._reach.routes(ship, self._free.pop(ship))[zone]
        if len(route) > 1 and all(game.range_left(unit) >= len(route) - 1 for unit in party):
            self._sheet.give(
                *(move(game, units, route) for units in (party[:1], party[1:]) if units)
            )
