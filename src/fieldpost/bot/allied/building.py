"""What to build where, and what to pull down for it."""

from collections.abc import Iterator
from functools import partial

from fieldpost.allied import pieces, position
from fieldpost.allied.board import PROVINCES
from fieldpost.allied.bonuses import bonus_named
from fieldpost.allied.orders import Demolish
from fieldpost.bot.allied.choosing import Option, Topic
from fieldpost.bot.allied.economy import Economy


class Building:
    def __init__(self, economy: Economy) -> None:
        self.economy, self.plan, self.survey = economy, economy.plan, economy.survey

    def topics(self) -> list[Topic]:
        return [partial(self._options, code) for code in self.plan.provinces]

    def _options(self, code: str) -> Iterator[Option]:
        economy = self.economy
        full = economy.room[code] <= 0
        if self.plan.industry < pieces.PRICES["mill"] - 1 or (full and economy.setting_up):
            return
        loss, old = min(self._spare(code), default=(0, "")) if full else (0, "")
        for building in pieces.BUILDINGS if old or not full else ():
            new = economy.creation(building, code, self.worth(building, code) - loss)
            if not old:
                yield new
            elif building != old:
                actions = new.actions + self.survey.settings.demolish_actions
                yield Option(
                    new.worth, actions, new.industry, partial(self._swap, old, building, code)
                )

    def _spare(self, code: str) -> Iterator[tuple[float, str]]:
        """What could be pulled down, and the loss. It counts high, or it would never settle."""
        before, now = self.survey.provinces[code].buildings, self.plan.provinces[code].buildings
        for building in ("barracks", "factory", "mill") if before == now else ():
            if building in now:
                loss = max(self.worth(building, code, without=1), 0)
                yield 1.2 * loss + pieces.PRICES[building], building

    def _swap(self, old: str, new: str, code: str) -> None:
        self.plan.orders.append(Demolish(old, code))
        self.economy.change(old, code, -1)
        self.economy.create(new, code)

    def worth(self, building: str, code: str, without: int = 0) -> float:
        """Of one more, if it had so many fewer."""
        plan, economy, temper = self.plan, self.economy, self.plan.temper
        bonus, lasts = bonus_named(plan.provinces[code].bonus), economy.lasts(code)
        recruits = (economy.income + plan.industry / 4) / pieces.PRICES["army"]
        match building:
            case "factory":
                output = pieces.FACTORY_YIELD + bonus.per_factory
                return output * lasts * economy.use_of_industry() * temper.factory
            case "mill":
                output = pieces.MILL_YIELD + bonus.per_mill
                less = without * output
                stored = economy.store_worth(output - less) - economy.store_worth(-less)
                needed = plan.food + economy.milled - less < output
                freed = output * economy.food_price * temper.factory * needed
                return max(stored / temper.patience, freed) * lasts
            case "barracks":
                lacking = recruits * temper.barracks - economy.buildings.count(building) + without
                placed = 1 / (0.75 + economy.distance[code] / 6) + 0.2 * ("army" in bonus.cheaper)
                return min(lacking, 2) * lasts * placed * 3
            case "academy":
                wanted = (recruits + 1) * temper.academy + sum(economy.vacancies.values()) / 3
                actions = pieces.ACADEMY_ACTIONS + bonus.per_academy
                return min(wanted - self._budget(), actions) * lasts * temper.action
        return self._harbor_yield(code) * lasts

    def _budget(self) -> int:
        capital = self.survey.me.capital in self.plan.provinces
        academies = sum(position.academies(self.plan.provinces, self.survey.seat))
        return pieces.BASE_ACTIONS + pieces.CAPITAL_ACTIONS * capital + academies

    def _harbor_yield(self, code: str) -> float:
        """By the armies nearby, and the steps that the sea saves them."""
        plan, survey, distance = self.plan, self.survey, self.economy.distance
        if not (seas := [sea for sea in PROVINCES[code].seas if not survey.hostile(sea)]):
            return 0
        saved = distance[code] - min(distance[sea] for sea in seas) + plan.temper.seaborne
        near = [code, *(one for one in survey.neighbours(code) if one in plan.provinces)]
        buildings = [building for one in near for building in plan.provinces[one].buildings]
        crews = sum(plan.strength[one] for one in near) / 2 + buildings.count("barracks") / 2
        berths = buildings.count("harbor") + sum(ship.sea in seas for ship in plan.ships) / 3
        if not any(one in survey.foreign for own in near for one in PROVINCES[own].land):
            saved *= 2
        return saved * min(crews - 2 * berths, 4) * plan.temper.harbor if crews > 2 * berths else 0
