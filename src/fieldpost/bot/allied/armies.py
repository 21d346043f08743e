"""Attacks, landings, reliefs, marches and bombardments."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from fieldpost.allied import pieces
from fieldpost.allied.board import PROVINCES, SEAS
from fieldpost.allied.bonuses import ARTILLERY_STRENGTH
from fieldpost.allied.orders import Bombard, Move
from fieldpost.bot.allied.plan import Option, Plan, Ship


@dataclass(frozen=True, eq=False, slots=True)
class Way:
    """By which an army can reach a province in this round."""

    route: tuple[str, ...]
    actions: int
    ship: Ship | None = None
    """It carries the army, and first sails to where the route begins."""
    card: str = ""


class Armies:
    def __init__(self, plan: Plan, distance: dict[str, float]) -> None:
        self.plan, self.survey, self.distance = plan, plan.survey, distance
        self.ways: dict[str, list[Way]] = defaultdict(list)
        for way in (*self._marches(), *self._landings()):
            self.ways[way.route[-1]].append(way)
        self.shelled: set[str] = set()
        """The attacks that have their Artillery."""
        self.bombarded: set[str] = set()

    def _marches(self) -> Iterator[Way]:
        plan, survey = self.plan, self.survey
        for start in (code for code, armies in plan.idle.items() if armies):
            by_rail, near = survey.provinces[start].bonus == "Railroads", survey.neighbours(start)
            for between in (code for code in near if survey.allows("army", start, code)):
                yield Way((start, between), 0 if by_rail else 1)
                card = "Year of the Logistician" if between in plan.idle else "Parachute Troops"
                card = "" if by_rail and between in plan.idle else card
                if card and card not in plan.hand:
                    continue
                for end in survey.neighbours(between):
                    if end not in (start, *near) and survey.allows("army", between, end):
                        yield Way((start, between, end), 1 + bool(card), card=card)

    def _landings(self) -> Iterator[Way]:
        survey = self.survey
        for ship in (ship for ship in self.plan.ships if ship.manned):
            for sea in (ship.sea, *survey.waters[ship.sea]):
                for end in () if survey.hostile(sea) else SEAS[sea].land:
                    if survey.allows("army", sea, end):
                        voyage = survey.settings.transport_actions * (sea != ship.sea)
                        yield Way((sea, end), 1 + voyage, ship)

    def options(self) -> Iterator[Option]:
        for target in self.ways:
            yield from self._muster(target)
        for target in self.survey.foreign:
            yield from self._bombard(target)

    def _muster(self, target: str) -> Iterator[Option]:
        """One army, two and so on, each time with the one that is easiest to spare."""
        plan, attack = self.plan, target not in self.plan.idle
        chosen: list[Way] = []
        taken = Counter[str]()
        ways = [way for way in self.ways[target] if self._open(way)]
        cost, actions = 0.0, 0
        while ways and (attack or not chosen):
            costs = [self._cost(way, taken[way.route[0]]) for way in ways]
            pick = min(range(len(ways)), key=lambda n: costs[n] + 2 * ways[n].actions)
            way = ways[pick]
            if (actions := actions + way.actions) > plan.actions:
                return
            cost += costs[pick]
            chosen.append(way)
            taken[way.route[0]] += 1
            gain = plan.gain(target, len(chosen) + self._artillery(target, chosen))
            if gain > cost:
                yield Option(gain - cost, actions, 0, partial(self._send, target, tuple(chosen)))
            ways = [one for one in ways if self._still_open(one, way, taken)]

    def _open(self, way: Way) -> bool:
        if way.ship:
            return way.ship.free
        return self.plan.idle[way.route[0]] > 0 and (not way.card or way.card in self.plan.hand)

    def _still_open(self, way: Way, used: Way, taken: Counter[str]) -> bool:
        if way.ship:
            return way.ship is not used.ship
        spent = way.card and way.card == used.card
        return not spent and taken[way.route[0]] < self.plan.idle[way.route[0]]

    def _cost(self, way: Way, gone: int) -> float:
        """What is given up where the army is now."""
        plan, start, target = self.plan, way.route[0], way.route[-1]
        home = way.ship.sea if way.ship else start
        nearer = self.distance[home] - self.distance[target]
        progress = plan.temper.step * (nearer if target in plan.idle else min(nearer - 1, 1) / 2)
        if way.ship:
            return -progress
        weaker = 1 - self._cover(way)
        return plan.gain(start, -gone * weaker) - plan.gain(start, -(gone + 1) * weaker) - progress

    def _cover(self, way: Way) -> float:
        """An army that attacks still bars the border that it crosses."""
        sources = self.plan.outlook.threats[way.route[0]].sources
        facing = sources.get(way.route[1], 0) if len(way.route) == 2 else 0
        return facing and 0.8 * facing / sum(sources.values())

    def _artillery(self, target: str, ways: tuple[Way, ...] | list[Way]) -> int:
        if target in self.shelled or target in self.plan.idle:
            return 0
        approaches = (self.plan.provinces.get(way.route[-2]) for way in ways)
        return ARTILLERY_STRENGTH * any(one and one.bonus == "Artillery" for one in approaches)

    def _send(self, target: str, ways: tuple[Way, ...]) -> None:
        plan = self.plan
        if bonus := self._artillery(target, ways):
            self.shelled.add(target)
        plan.strength[target] += len(ways) + bonus
        for way in ways:
            start = way.route[0]
            if ship := way.ship:
                if ship.sea != start:
                    plan.orders.append(Move("fleet", (ship.sea, start), manned=True))
                ship.sea, ship.free = start, False
            else:
                plan.idle[start] -= 1
                plan.strength[start] -= 1 - self._cover(way)
            if way.card:
                plan.play(way.card, *(way.route if way.card == "Parachute Troops" else [start]))
            plan.orders.append(Move("army", way.route))

    def _bombard(self, target: str) -> Iterator[Option]:
        """With units that would stand anyway, and never at what it is about to take."""
        plan, settings = self.plan, self.survey.settings
        province = self.survey.provinces[target]
        if not province.buildings or province.bonus == "Walls" or not province.owner:
            return
        if plan.strength[target] or target in self.bombarded or not self.survey.rounds_left:
            return
        field = PROVINCES[target]
        gunners: list[Ship | str] = [s for s in plan.ships if s.free and s.sea in field.seas]
        gunners += (code for code in field.land for _ in range(plan.idle.get(code, 0)))
        standing = province.armies + province.buildings.count("barracks")
        for count in range(1, len(gunners) + 1):
            through = count * settings.shots_per_unit - standing // settings.armies_per_shot
            ruins = province.buildings[: max(0, through) * settings.buildings_per_shot]
            worth = plan.temper.spite * sum(pieces.PRICES[building] + 2 for building in ruins)
            fire = partial(self._fire, target, gunners[:count])
            yield Option(worth, count * settings.bombard_actions, 0, fire)
            if len(ruins) == len(province.buildings):
                return

    def _fire(self, target: str, gunners: list[Ship | str]) -> None:
        self.bombarded.add(target)
        self.ways.get(target, []).clear()
        for gunner in gunners:
            if isinstance(gunner, Ship):
                gunner.free = False
                self.plan.orders.append(Bombard("fleet", gunner.sea, target))
            else:
                self.plan.idle[gunner] -= 1
                self.plan.orders.append(Bombard("army", gunner, target))
