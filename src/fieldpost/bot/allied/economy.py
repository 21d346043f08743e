"""Civilians, buildings and new armies."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from fieldpost.allied import pieces, position
from fieldpost.allied.board import PROVINCES
from fieldpost.allied.bonuses import MERCENARIES_PRICE, bonus_named
from fieldpost.allied.orders import Create, Defend, Demolish, PlaceArmy, Retrain, Trade
from fieldpost.bot.allied.plan import Option, Plan

_ARMY = pieces.PRICES["army"]
_HUNGER = 2
"""The units that it lets go unfed for one round, which costs none."""


class Economy:
    def __init__(self, plan: Plan, distance: dict[str, float]) -> None:
        self.plan, self.survey, self.distance = plan, plan.survey, distance
        self.setting_up = not plan.survey.view.round
        self.traded = False
        self.milled = 0
        """What new mills will yield from the next round."""
        self._take_stock()

    def _take_stock(self) -> None:
        plan = self.plan
        self.income = sum(position.industry_of(*held) for held in plan.provinces.items())
        self.buildings = [one for held in plan.provinces.values() for one in held.buildings]
        self.room = {c: position.free_building_spaces(c, p) for c, p in plan.provinces.items()}
        self.vacancies = {c: position.free_work_spaces(c, p) for c, p in plan.provinces.items()}

    def place_free_army(self) -> None:
        plan = self.plan
        if self.survey.now.event.armies:
            code = max(plan.provinces, key=self._recruit_worth)
            plan.orders.append(PlaceArmy(code))
            self.enlist(code)

    def options(self) -> Iterator[Option]:
        plan = self.plan
        for code, province in plan.provinces.items():
            yield from self._civilians(code)
            yield from self._buildings(code)
            ready = self.survey.provinces[code].buildings.count("barracks")
            if (self.setting_up or plan.made["army", code] < ready) and self.can_feed():
                yield self._creation("army", code, self._recruit_worth(code))
            if province.bonus == "Mercenaries" and not self.setting_up:
                yield from self._mercenaries(code)
            if province.bonus == "Trade Center" and not (self.traded or self.setting_up):
                for paid, worth, industry in self.exchanges():
                    yield Option(worth, 0, industry, partial(self._trade, paid))

    def price(self, thing: str, code: str) -> int:
        cheaper = thing in bonus_named(self.plan.provinces[code].bonus).cheaper
        return pieces.PRICES[thing] - (cheaper and not self.setting_up)

    def actions(self, thing: str, code: str) -> int:
        free = thing in bonus_named(self.plan.provinces[code].bonus).no_action
        return int(not free and not self.setting_up)

    def _creation(self, thing: str, code: str, worth: float) -> Option:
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
        later = temper.army - temper.step * (self.distance[code] - 1) / 2
        return self.plan.gain(code, 1) + max(later, _ARMY - 1) * bool(self.survey.rounds_left)

    def _lasts(self, code: str) -> float:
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
        return relief + lasting * self._store_worth(amount)

    def _store_worth(self, amount: int) -> float:
        """Of nutrition for the units that are still to come."""
        plan = self.plan
        wanted = 1 + min(self.buildings.count("barracks"), plan.industry // _ARMY)
        wanted += self.setting_up * (self.income // _ARMY + 1)
        food = plan.food + self.milled
        short = min(wanted, food + amount) - min(wanted, food)
        return (short * plan.temper.army * 0.6 + amount * 0.4) * bool(self.survey.rounds_left)

    def _civilians(self, code: str) -> Iterator[Option]:
        province, field = self.plan.provinces[code], PROVINCES[code]
        work = field.industry * self._lasts(code) * self._use_of_industry()
        # A farmer belongs where a worker would yield least.
        if self.vacancies[code] > 0:
            yield self._creation("worker", code, work)
            if self.food_worth(field.nutrition) > field.nutrition * 0.4 or not work:
                yield self._creation("farmer", code, self.food_worth(field.nutrition) - work / 2)
        elif self.setting_up or any(self.plan.made[one, code] for one in pieces.CIVILIANS):
            return
        elif province.workers or province.farmers:
            for into, pupils, worth in (
                ("farmer", province.workers, self.food_worth(field.nutrition) - 0.7 * work),
                ("worker", province.farmers, self.food_worth(-field.nutrition) + 0.5 * work),
            ):
                if pupils and not self.plan.made["retrained", code + into]:
                    retrain = partial(self._retrain, into, code)
                    yield Option(worth, self.actions(into, code), 0, retrain)

    def _use_of_industry(self) -> float:
        """A stock that it cannot spend makes more of it worth less."""
        return 1 / (1 + max(0, self.survey.rows[self.survey.seat].industry - 20) / 20)

    def _retrain(self, into: str, code: str) -> None:
        former = "worker" if into == "farmer" else "farmer"
        self.plan.orders.append(Retrain(into, code))
        self.plan.made["retrained", code + former] += 1
        self.change(former, code, -1)
        self.change(into, code, +1)

    def _buildings(self, code: str) -> Iterator[Option]:
        plan = self.plan
        if self.room[code] > 0:
            for building in pieces.BUILDINGS:
                yield self._creation(building, code, self.building_worth(building, code))
        elif "factory" in self.survey.provinces[code].buildings and not plan.made["ruin", code]:
            loss = pieces.FACTORY_YIELD * self._lasts(code) * self._use_of_industry()
            for building in () if self.setting_up else ("barracks", "harbor", "academy", "mill"):
                new = self._creation(building, code, self.building_worth(building, code) - loss)
                actions = new.actions + self.survey.settings.demolish_actions
                if "factory" in plan.provinces[code].buildings:
                    yield Option(
                        new.worth, actions, new.industry, partial(self._rebuild, building, code)
                    )

    def _rebuild(self, building: str, code: str) -> None:
        self.plan.orders.append(Demolish("factory", code))
        self.plan.made["ruin", code] += 1
        self.change("factory", code, -1)
        self.create(building, code)

    def building_worth(self, building: str, code: str) -> float:
        plan, temper, lasts = self.plan, self.plan.temper, self._lasts(code)
        bonus = bonus_named(plan.provinces[code].bonus)
        recruits = (self.income + plan.industry / 4) / _ARMY
        """The units that it could pay for in a round."""
        match building:
            case "factory":
                output = pieces.FACTORY_YIELD + bonus.per_factory
                return output * lasts * self._use_of_industry() * temper.factory
            case "mill":
                output = pieces.MILL_YIELD + bonus.per_mill
                return self._store_worth(output) * lasts / temper.patience
            case "barracks":
                lacking = recruits * temper.barracks - self.buildings.count("barracks")
                placed = 1 / (0.75 + self.distance[code] / 6) + 0.2 * ("army" in bonus.cheaper)
                return min(lacking, 2) * lasts * placed * 3
            case "academy":
                actions = pieces.ACADEMY_ACTIONS + bonus.per_academy
                wanted = (recruits + 1) * temper.academy + sum(self.vacancies.values()) / 3
                return min(wanted - self._budget(), actions) * lasts * temper.action
        return self._harbor_worth(code) * lasts

    def _budget(self) -> int:
        plan = self.plan
        capital = self.survey.me.capital in plan.provinces or self.setting_up
        academies = sum(position.academies(plan.provinces, self.survey.seat))
        return pieces.BASE_ACTIONS + pieces.CAPITAL_ACTIONS * capital + academies

    def _harbor_worth(self, code: str) -> float:
        plan, survey = self.plan, self.survey
        seas = [sea for sea in PROVINCES[code].seas if not survey.hostile(sea)]
        if not seas or "harbor" in plan.provinces[code].buildings:
            return 0
        nearer = self.distance[code] - min(self.distance[sea] for sea in seas)
        near = [code, *(one for one in survey.neighbours(code) if one in plan.provinces)]
        crews = sum(
            plan.strength[one] / 2 + plan.provinces[one].buildings.count("barracks") for one in near
        )
        served = self.buildings.count("harbor") + len(plan.ships) / 3
        return (nearer + plan.temper.seaborne) * min(crews, 3) / (1 + served) * plan.temper.harbor

    def _mercenaries(self, code: str) -> Iterator[Option]:
        plan, strength = self.plan, self.survey.settings.capital_defence

        def hire() -> None:
            plan.orders.append(Defend(code))
            plan.strength[code] += strength

        if code != self.survey.me.capital and Defend(code) not in plan.orders:
            yield Option(plan.gain(code, strength), 0, MERCENARIES_PRICE, hire)

    def exchanges(self) -> Iterator[tuple[pieces.Resource, float, int]]:
        """What could be paid to traders, its worth, and its price in industry."""
        nutrition, industry = pieces.EXCHANGE["N"], pieces.EXCHANGE["I"]
        if self.plan.food >= nutrition + self.plan.industry // _ARMY:
            yield "N", industry, -industry
        elif self.survey.me.held["I"] >= industry:
            yield "I", self.food_worth(nutrition, lasting=False), industry

    def exchange(self, paid: pieces.Resource) -> None:
        self.plan.food += pieces.EXCHANGE["N"] * (1 if paid == "I" else -1)

    def _trade(self, paid: pieces.Resource) -> None:
        self.traded = True
        self.plan.orders.append(Trade(pieces.EXCHANGE[paid], paid, None))
        self.exchange(paid)
