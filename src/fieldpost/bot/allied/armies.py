"""Attacks, landings, reliefs and marches."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from fieldpost.allied.board import SEAS
from fieldpost.allied.bonuses import ARTILLERY_STRENGTH
from fieldpost.allied.orders import Move
from fieldpost.bot.allied.cards import KEEPING, attack_cards
from fieldpost.bot.allied.choosing import Option, Topic
from fieldpost.bot.allied.plan import Plan, Ship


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
        self.taken: set[tuple[str, ...]] = set()
        """Routes. Armies that swap places gain nothing."""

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
                        yield Way(
                            (start, between, end), 1 + bool(card) * plan.card_actions, card=card
                        )

    def _landings(self) -> Iterator[Way]:
        survey = self.survey
        for ship in (ship for ship in self.plan.ships if ship.manned):
            for sea in (ship.sea, *survey.waters(ship.sea)):
                for end in () if survey.hostile(sea) else SEAS[sea].land:
                    if survey.allows("army", sea, end):
                        voyage = survey.settings.transport_actions * (sea != ship.sea)
                        yield Way((sea, end), 1 + voyage, ship)

    def topics(self) -> list[Topic]:
        overlooked = self.plan.outlook.overlooked
        return [partial(self._muster, target) for target in self.ways if target not in overlooked]

    def _muster(self, target: str) -> Iterator[Option]:
        """One army, two and so on, each time with the one that is easiest to spare."""
        plan, attack = self.plan, target not in self.plan.idle
        if target in plan.bombarded:
            return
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
            if attack:
                yield from self._with_card(target, tuple(chosen), cost, actions)
            ways = [one for one in ways if self._still_open(one, way, taken)]

    def _with_card(
        self, target: str, ways: tuple[Way, ...], cost: float, actions: int
    ) -> Iterator[Option]:
        """A card can make an attack worth it that would fail without."""
        plan = self.plan

        def send(card: str, strength: int, arguments: tuple[str, ...]) -> None:
            self._send(target, ways)
            plan.play(card, *arguments)
            plan.strength[target] += strength

        for card, strength, arguments in attack_cards(plan, [way.route for way in ways]):
            gain = plan.gain(target, len(ways) + self._artillery(target, ways) + strength)
            with_it = partial(send, card, strength, arguments)
            yield Option(gain - cost - KEEPING, actions + plan.card_actions, 0, with_it)

    def _open(self, way: Way) -> bool:
        if way.ship:
            return way.ship.free
        if way.route[::-1] in self.taken or not self.plan.idle[way.route[0]]:
            return False
        return not way.card or way.card in self.plan.hand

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

    def _artillery(self, target: str, ways: Iterable[Way]) -> int:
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
            self.taken.add(way.route)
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
