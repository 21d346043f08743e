"""Food, civilians and new armies."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from fieldpost.allied import pieces, position
from fieldpost.allied.board import PROVINCES
from fieldpost.allied.bonuses import MERCENARIES_PRICE, bonus_named
from fieldpost.allied.orders import Create, Defend, PlaceArmy, Retrain, Trade
from fieldpost.bot.allied.choosing import Option, Topic
from fieldpost.bot.allied.plan import Plan

_ARMY = pieces.PRICES["army"]
_HUNGER = 2
"""The units that it lets go unfed for one round, which costs none."""


class Economy:
    def __init__(self, plan: Plan, distance: dict[str, float]) -> None:
        self.plan, self.survey, self.distance = plan, plan.survey, distance
        self.setting_up = not plan.survey.view.round
        self.traded = False
        self.tradable = dict(plan.survey.me.held)
        """Trade comes before any farmer is trained."""
        self.retrained: set[str] = set()
        """Into what."""
        self.milled = 0
        """What new mills will yield from the next round."""
        self._take_stock()

    def _take_stock(self) -> None:
        plan = self.plan
        self.income = sum(position.industry_of(*held) for held in plan.provinces.items())
        farmed = (PROVINCES[code] for code, held in plan.provinces.items() if held.farmers)
        self.food_price = max((field.industry / field.nutrition for field in farmed), default=0)
        """The industry that its dearest farmer forgoes for 1 N."""
        self.buildings = [one for held in plan.provinces.values() for one in held.buildings]
        self.room = {c: position.free_building_spaces(c, p) for c, p in plan.provinces.items()}
        self.vacancies = {c: position.free_work_spaces(c, p) for c, p in plan.provinces.items()}

    def place_free_army(self) -> None:
        plan = self.plan
        if self.survey.now.event.armies:
            code = max(plan.provinces, key=self._recruit_worth)
            plan.orders.append(PlaceArmy(code))
            self.enlist(code)

    def topics(self) -> list[Topic]:
        matters = [self._civilians, self._recruits]
        matters += [] if self.setting_up else [self._mercenaries, self._trade_center]
        return [partial(matter, code) for code in self.plan.provinces for matter in matters]

    def _recruits(self, code: str) -> Iterator[Option]:
        before, now = self.survey.provinces[code], self.plan.provinces[code]
        ready = min(before.buildings.count("barracks"), now.buildings.count("barracks"))
        if (self.setting_up or self.plan.made["army", code] < ready) and self.can_feed():
            yield self.creation("army", code, self._recruit_worth(code))

    def _trade_center(self, code: str) -> Iterator[Option]:
        if self.plan.provinces[code].bonus == "Trade Center" and not self.traded:
            for paid, worth, industry in self.exchanges():
                yield Option(worth, 0, industry, partial(self._trade, paid))

    def price(self, thing: str, code: str) -> int:
        cheaper = thing in bonus_named(self.plan.provinces[code].bonus).cheaper
        return pieces.PRICES[thing] - (cheaper and not self.setting_up)

    def actions(self, thing: str, code: str) -> int:
        free = thing in bonus_named(self.plan.provinces[code].bonus).no_action
        return int(not free and not self.setting_up)

    def creation(self, thing: str, code: str, worth: float) -> Option:
        create = partial(self.create, thing, code)
        return Option(worth, self.actions(thing, code), self.price(thing, code), create)

    def create(self, thing: str, code: str) -> None:
        self.plan.orders.append(Create(thing, code))
        self.plan.made[thing, code] += 1
        if thing == "army":
            self.enlist(code)
        else:
            self.change(thing, code, +1)

    def enlist(self, code: str) -> None:
        self.plan.strength[code] += 1
        self.plan.food -= self.plan.provinces[code].bonus != "Granary"

    def change(self, thing: str, code: str, by: int) -> None:
        """One civilian or building more, or one fewer."""
        plan = self.plan
        before = plan.provinces[code]
        if thing == "farmer":
            after = replace(before, farmers=before.farmers + by)
            plan.food += by * PROVINCES[code].nutrition
        elif thing == "worker":
            after = replace(before, workers=before.workers + by)
        else:
            buildings = [*before.buildings]
            if by > 0:
                buildings.append(thing)
            else:
                buildings.remove(thing)
            after = replace(before, buildings=tuple(buildings))
            self.milled += position.nutrition_of(code, after) - position.nutrition_of(code, before)
        plan.provinces[code] = after
        self._take_stock()

    def _recruit_worth(self, code: str) -> float:
        temper = self.plan.temper
        later = max(temper.army - temper.step * (self.distance[code] - 1) / 2, _ARMY - 1)
        later -= temper.upkeep * self.food_price * self.plan.outlook.horizon
        in_time = self.distance[code] < self.survey.rounds_left + 2 and self.survey.rounds_left
        return self.plan.gain(code, 1) + max(later, 0) * bool(in_time)

    def lasts(self, code: str) -> float:
        """The rounds in which something new there is likely to yield."""
        plan = self.plan
        threat, horizon = plan.outlook.threats[code], plan.outlook.horizon
        risk = threat.risk(plan.strength[code] + self.survey.walls(code))
        return horizon * (1 - risk) / (1 + plan.temper.exposure * (threat.chance + risk))

    def can_feed(self) -> bool:
        lenient = not self.survey.me.marked and not self.setting_up
        return self.plan.food + _HUNGER * lenient > 0

    def food_worth(self, amount: int, lasting: bool = True) -> float:
        """Of more nutrition at once, or of less."""
        plan, food = self.plan, self.plan.food
        starving = plan.temper.army * (1.5 if self.survey.me.marked else 0.6)
        relief = starving * (min(0, food + amount) - min(0, food))
        return relief + lasting * self.store_worth(amount)

    def store_worth(self, amount: int) -> float:
        """Of nutrition for the units that are still to come."""
        plan = self.plan
        growth = min(self.buildings.count("barracks") + 2 * self.setting_up, self.income / _ARMY)
        wanted = plan.temper.larder * (1 + growth)
        food = plan.food + self.milled
        short = min(wanted, food + amount) - min(wanted, food)
        spare = min(2 * wanted + 4, food + amount) - min(2 * wanted + 4, food)
        return (short * plan.temper.army * 0.6 + spare * 0.4) * bool(self.survey.rounds_left)

    def _civilians(self, code: str) -> Iterator[Option]:
        province, field = self.plan.provinces[code], PROVINCES[code]
        work = field.industry * self.lasts(code) * self.use_of_industry()
        # A farmer belongs where a worker would yield least.
        if self.vacancies[code] > 0:
            yield self.creation("worker", code, work)
            if self.food_worth(field.nutrition) > work / 2:
                yield self.creation("farmer", code, self.food_worth(field.nutrition) - work / 2)
        elif not self.setting_up and not any(self.plan.made[one, code] for one in pieces.CIVILIANS):
            # Both are rated low, or it would retrain back and forth as armies come and go.
            if province.workers and "worker" not in self.retrained:
                worth = self.food_worth(field.nutrition) - 0.8 * work
                yield self._retraining("farmer", code, worth)
            to_come = self.plan.industry // _ARMY
            if province.farmers and self.plan.food >= field.nutrition + to_come:
                worth = self.food_worth(-field.nutrition) + 0.4 * work
                if "farmer" not in self.retrained:
                    yield self._retraining("worker", code, worth)

    def _retraining(self, into: str, code: str, worth: float) -> Option:
        return Option(worth, self.actions(into, code), 0, partial(self._retrain, into, code))

    def use_of_industry(self) -> float:
        """A stock that it cannot spend makes more of it worth less."""
        return 1 / (1 + max(0, self.survey.rows[self.survey.seat].industry - 20) / 20)

    def _retrain(self, into: str, code: str) -> None:
        former = "worker" if into == "farmer" else "farmer"
        self.plan.orders.append(Retrain(into, code))
        self.retrained.add(into)
        self.change(former, code, -1)
        self.change(into, code, +1)

    def _mercenaries(self, code: str) -> Iterator[Option]:
        plan, strength = self.plan, self.survey.settings.capital_defence

        def hire() -> None:
            plan.orders.append(Defend(code))
            plan.strength[code] += strength

        for_hire = plan.provinces[code].bonus == "Mercenaries" and code != self.survey.me.capital
        if for_hire and Defend(code) not in plan.orders:
            yield Option(plan.gain(code, strength), 0, MERCENARIES_PRICE, hire)

    def exchanges(self) -> Iterator[tuple[pieces.Resource, float, int]]:
        """What could be paid to traders, its worth, and its price in industry."""
        nutrition, industry = pieces.EXCHANGE["N"], pieces.EXCHANGE["I"]
        surplus = self.plan.food - self.plan.industry // _ARMY
        if min(surplus, self.tradable["N"]) >= nutrition:
            yield "N", industry, -industry
        elif self.tradable["I"] >= industry:
            yield "I", self.food_worth(nutrition, lasting=False), industry

    def exchange(self, paid: pieces.Resource) -> None:
        self.tradable[paid] -= pieces.EXCHANGE[paid]
        self.plan.food += pieces.EXCHANGE["N"] * (1 if paid == "I" else -1)

    def _trade(self, paid: pieces.Resource) -> None:
        self.traded = True
        self.plan.orders.append(Trade(pieces.EXCHANGE[paid], paid, None))
        self.exchange(paid)
