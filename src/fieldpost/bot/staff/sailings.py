"""Non-combat moves at sea: transports fetch and land troops, and warships cover them."""

from collections import Counter, defaultdict

from fieldpost.bot.staff.forces import Piece, piece_of
from fieldpost.bot.staff.launching import launching_zones, new_ships
from fieldpost.bot.staff.reach import FAR, Reach, Voyage
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.bot.staff.survey import BY_SEA, Survey
from fieldpost.referee.movement.decks import aloft
from fieldpost.referee.units import Unit

ABOARD = 0.5
"""What troops are worth that keep their ship from fetching more."""
LOITERING = 0.05
"""The same, once they get no nearer to a landing: any beach that leads to a front is better."""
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
        self._launched: dict[str, list[Piece]] = {}

    def collect_fighters(self) -> None:
        """Carriers go first to the fighters that can reach no land."""
        game, reach, room = self._survey.game, self._reach, Counter[str]()
        for space, unit in game.own_units():
            if not game.type_of(unit).lands_on_decks or unit.aboard or self._has_deck(space):
                continue
            if reach.to_an_airfield.get(space, FAR) <= (flies := game.range_left(unit)):
                continue
            near = [at for at, _ in reach.flights(space, flies) if game.board[at].sea]
            meetings = [
                (ship, zone)
                for zone in near
                for ship in self._escorts(zone)
                if game.type_of(ship).deck >= len(self._with_fighters([ship]))
            ]
            if meetings and not any(room[zone] for zone in near):
                ship, zone = min(meetings, key=lambda one: self._risk(one[1], one[0]))
                room[zone] += game.type_of(ship).deck + 1 - len(self._with_fighters([ship]))
                self._send(ship, zone)
            if zone_with_room := next((zone for zone in near if room[zone]), None):
                room[zone_with_room] -= 1
        for zone in list(room):
            self._cover(zone)

    def _has_deck(self, zone: str) -> bool:
        game = self._survey.game
        return any(game.type_of(unit).deck for unit in game.own_in(zone))

    def guard_the_slipway(self) -> None:
        """Warships stay or come to where this turn's transports will be launched."""
        survey, new = self._survey, new_ships(self._survey.game)
        if not any(traits.hold for traits in new):
            return
        for zone in launching_zones(survey, list(survey.outputs)):
            ships = list(map(piece_of, new))
            escorts = survey.pieces(self._with_fighters(self._escorts(zone)))
            if survey.risk(zone, self._afloat(zone) + ships + escorts) <= BEARABLE:
                self._launched[zone] = ships
                self._cover(zone)
                return

    def ferry(self) -> None:
        survey, game = self._survey, self._survey.game
        ships = [ship for ship in self._free if game.type_of(ship).hold]
        if not ships:
            return
        supply = Counter[str]()
        for name, troops in self._troops.items():
            supply[survey.quay_for(name)] += len(troops)
        yards = [name for name in survey.outputs if name not in survey.to_the_front]
        if yards:
            supply[survey.quay_for(max(yards, key=survey.pull.__getitem__))] += 4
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
            gets_on = voyage.boarding or survey.sea_pull[zone] > survey.sea_pull[origin]
            afloat = survey.sea_pull[zone] * (ABOARD if gets_on else LOITERING)
            options.append(((True, load * afloat), voyage, None))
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
        pieces = self._survey.pieces(units) + self._launched.get(zone, [])
        return [piece for piece in pieces if piece.domain != "land"]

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
        goals |= self._home_waters(convoys)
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

    def _home_waters(self, convoys: Counter[str]) -> dict[str, float]:
        """Escorts wait where troops do, since the transports for those are yet to be launched."""
        survey = self._survey
        return {
            zone: (convoys[zone] + unshipped / 2) ** 0.5
            for yard in survey.outputs
            if (unshipped := len(self._troops.get(yard, ())) - 2 * survey.lift) > 2
            for zone in survey.world.shores[yard]
        }

    def _send(self, ship: Unit, zone: str) -> None:
        """A carrier takes its fighters along, and stays for any that could not follow."""
        game, party = self._sheet.game, self._with_fighters([ship])
        route = self._reach.routes(ship, self._free.pop(ship))[zone]
        if len(route) > 1 and all(game.range_left(unit) >= len(route) - 1 for unit in party):
            self._sheet.give(
                *(move(game, units, route) for units in (party[:1], party[1:]) if units)
            )
