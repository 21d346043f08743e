"""The cards that help their user, and which cards to keep."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from fieldpost.allied import pieces, position
from fieldpost.allied.board import SEAS
from fieldpost.allied.cards import CARDS, Card
from fieldpost.allied.orders import Create, Discard
from fieldpost.bot.allied.building import Building
from fieldpost.bot.allied.choosing import Option, Topic
from fieldpost.bot.allied.economy import Economy
from fieldpost.bot.allied.mischief import mischief
from fieldpost.bot.allied.plan import Plan

KEEPING = 2.0
"""The worth of having a card for a better day."""

_WORTH_KEEPING = (
    "Shield",
    "Pincer Movement",
    "Year of the Arms Trader",
    "Militia",
    "Free Factory",
    "Free Barracks",
    "Industry Delivery",
    "Borrowed Trainers",
    "Intelligent Maneuver",
    "Discipline",
    "Marines",
    "Visiting Professor",
    "Discount Army",
    "Nutrition Delivery",
    "Parachute Troops",
    "Year of the Logistician",
    "Mine Field",
    "Maginot Line",
    "Blitzkrieg",
    "Medical Corps",
    "Borrowed Constructors",
    "Escalation",
    "Chaos",
)
"""The best first. Any other card that is not played goes before these."""


class Cards:
    """Most cards improve on orders that are given already, so they are weighed again after each."""

    def __init__(self, plan: Plan, economy: Economy) -> None:
        self.plan, self.survey, self.economy = plan, plan.survey, economy
        self.mischief = {name: mischief(plan, name) for name in plan.hand}

    def topics(self) -> list[Topic]:
        return [partial(self._uses, CARDS[name]) for name in dict.fromkeys(self.plan.hand)]

    def _uses(self, card: Card) -> Iterator[Option]:
        if card.name not in self.plan.hand:
            return
        if harm := self.mischief[card.name]:
            if not self.plan.has_played(card.name) or card.name == "Escalation":
                yield self._option(card, harm.worth, *harm.arguments)
        elif use := _USES.get(card.effect):
            yield from use(self, card)

    def discard(self) -> None:
        """Make room for the next draw."""
        plan, settings = self.plan, self.survey.settings
        kept = sorted(plan.hand, key=lambda name: (*_WORTH_KEEPING, name).index(name))
        for name in kept[max(0, settings.hand_limit - settings.cards_drawn) :]:
            if plan.actions >= settings.discard_actions:
                plan.actions -= settings.discard_actions
                plan.orders.append(Discard(name))

    def _option(
        self,
        card: Card,
        worth: float,
        *arguments: str,
        then: Callable[[], object] = lambda: None,
        saves: int = 0,
        industry: int = 0,
    ) -> Option:
        def take() -> None:
            self.plan.play(card.name, *arguments)
            then()

        return Option(worth, self.plan.card_actions - saves, industry, take)

    def _boost(self, card: Card, code: str, strength: float, *arguments: str) -> Option:
        def add() -> None:
            self.plan.strength[code] += strength

        worth = self.plan.gain(code, strength) - KEEPING
        return self._option(card, worth, *(arguments or [code]), then=add)

    def _attacks(self) -> dict[str, list[tuple[str, ...]]]:
        """The routes of the armies that go into each foreign province."""
        attacks: dict[str, list[tuple[str, ...]]] = {}
        for move in self.plan.moves("army"):
            if move.route[-1] in self.plan.outlook.garrisons:
                attacks.setdefault(move.route[-1], []).append(move.route)
        return attacks

    def _bought(self, card: Card) -> list[Create]:
        orders = () if self.plan.has_played(card.name) else self.plan.orders
        return [one for one in orders if isinstance(one, Create) and one.thing in card.things]

    def _delivery(self, card: Card) -> Iterator[Option]:
        def feed() -> None:
            self.plan.food += card.amount

        if "I" in card.things:
            yield self._option(card, card.amount, industry=-card.amount)
        else:
            yield self._option(card, self.economy.food_worth(card.amount, False), then=feed)

    def _colonies(self, card: Card) -> Iterator[Option]:
        home = [self.survey.me.capital or ""]
        if home[0] not in self.plan.provinces:
            return
        for code in home:
            near = self.survey.neighbours(code)
            home += [one for one in near if one in self.plan.provinces and one not in home]
        income = card.amount * (len(self.plan.provinces) - len(home))
        if income:
            yield self._option(card, income, industry=-income)

    def _traders(self, card: Card) -> Iterator[Option]:
        for paid, worth, industry in self.economy.exchanges():
            then = partial(self.economy.exchange, paid)
            payment = f"{pieces.EXCHANGE[paid]} {paid}"
            yield self._option(card, worth, payment, then=then, industry=industry)

    def _discount(self, card: Card) -> Iterator[Option]:
        if saved := len(self._bought(card)[: card.amount or None]):
            yield self._option(card, saved, industry=-saved)

    def _borrowed(self, card: Card) -> Iterator[Option]:
        paid = [one for one in self._bought(card) if self.economy.actions(one.thing, one.province)]
        if len(paid) >= card.amount and self.plan.actions < card.amount:
            yield self._option(card, 1, saves=card.amount)

    def _inner_line(self, card: Card) -> Iterator[Option]:
        own = self.plan.provinces
        for route, armies in Counter(move.route for move in self.plan.moves("army")).items():
            inner = len(route) == 2 and all(code in own for code in route)
            if inner and armies > 1 and own[route[0]].bonus != "Railroads":
                yield self._option(card, 1, *route, saves=min(armies, card.amount))

    def _free_building(self, card: Card) -> Iterator[Option]:
        (building,) = card.things
        for code, room in self.economy.room.items():
            if room > 0:
                worth = Building(self.economy).worth(building, code) - KEEPING
                then = partial(self.economy.change, building, code, +1)
                yield self._option(card, worth, code, then=then)

    def _red_worker_army(self, card: Card) -> Iterator[Option]:
        def arm(code: str) -> None:
            self.economy.change("factory", code, -1)
            self.economy.enlist(code)

        for code, province in self.plan.provinces.items():
            untouched = province.buildings == self.survey.provinces[code].buildings
            if untouched and "factory" in province.buildings and self.economy.can_feed():
                worth = self.plan.gain(code, 1) - KEEPING
                yield self._option(card, worth, code, "1", then=partial(arm, code))

    def _levy(self, card: Card) -> Iterator[Option]:
        for code, province in self.plan.provinces.items():
            men = position.cities(code, province) if card.name == "Militia" else province.farmers
            yield self._boost(card, code, ceil(men / 2))

    def _border(self, card: Card) -> Iterator[Option]:
        """Against the strongest neighbour. Mines would kill its own armies too."""
        attacks = self._attacks()
        for code in self.plan.provinces:
            sources = self.plan.outlook.threats[code].sources
            near = [one for one in self.survey.neighbours(code) if one in sources]
            worst = max(near, key=sources.__getitem__, default=None)
            if worst and not (
                card.name == "Mine Field" and (worst in attacks or self.plan.actions > 1)
            ):
                yield self._boost(card, code, sources[worst] / sum(sources.values()), code, worst)

    def _attack(self, card: Card) -> Iterator[Option]:
        for code, routes in self._attacks().items():
            for name, strength, arguments in attack_cards(self.plan, routes):
                if name == card.name:
                    yield self._boost(card, code, strength, *arguments)

    def _spoils(self, card: Card) -> Iterator[Option]:
        """What a conquest would otherwise cost or destroy."""
        plan = self.plan
        for code in self._attacks():
            province, garrison = self.survey.provinces[code], plan.outlook.garrisons[code]
            saved = {
                "Intelligent Maneuver": sum(pieces.PRICES[one] for one in province.buildings),
                "Discipline": 3 * (province.farmers + province.workers),
            }.get(card.name, plan.temper.army * (garrison.likely >= 1))
            yield self._option(card, saved * garrison.falls(plan.strength[code]) - KEEPING, code)

    def _medical_corps(self, card: Card) -> Iterator[Option]:
        if any(self.plan.outlook.garrisons[code].likely > 1.5 for code in self._attacks()):
            yield self._option(card, self.plan.temper.army - KEEPING, "")


def attack_cards(
    plan: Plan, routes: list[tuple[str, ...]]
) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """Those in hand that help armies on these routes, with their strength and arguments."""
    target = routes[0][-1:]
    for name in plan.hand:
        amount = CARDS[name].amount
        if name == "Year of the Arms Trader" and not plan.has_played(name):
            yield name, amount, (*routes[0], "")[:3]
        elif name == "Pincer Movement" and len({route[-2] for route in routes}) > 1:
            yield name, amount, target
        elif name == "Marines" and (landing := sum(route[0] in SEAS for route in routes)):
            yield name, min(landing, amount), target


_USES: dict[str, Callable[[Cards, Card], Iterator[Option]]] = {
    "delivery": Cards._delivery,
    "Colonial Empire": Cards._colonies,
    "Travelling Traders": Cards._traders,
    "discount": Cards._discount,
    "borrowed": Cards._borrowed,
    "Inner Line": Cards._inner_line,
    "free building": Cards._free_building,
    "Red Worker Army": Cards._red_worker_army,
    "Militia": Cards._levy,
    "Plowshares Into Swords": Cards._levy,
    "Maginot Line": Cards._border,
    "Mine Field": Cards._border,
    "Year of the Arms Trader": Cards._attack,
    "Pincer Movement": Cards._attack,
    "Marines": Cards._attack,
    "Intelligent Maneuver": Cards._spoils,
    "Discipline": Cards._spoils,
    "Blitzkrieg": Cards._spoils,
    "Medical Corps": Cards._medical_corps,
}
