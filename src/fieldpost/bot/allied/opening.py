"""Round 0: the capital, the civilians and the bonus fleet. The rest is bought as in any round."""

from fieldpost.allied import position
from fieldpost.allied.board import PROVINCES
from fieldpost.allied.bonuses import bonus_named
from fieldpost.allied.orders import BonusFleet
from fieldpost.bot.allied.economy import Economy
from fieldpost.bot.allied.plan import Plan
from fieldpost.bot.allied.survey import Survey

_FOOD_FOR_GROWTH = 0.35
"""The nutrition that it sets aside for each I of its income."""


def capital_for(survey: Survey) -> str:
    """A rich province with room to build, and friends around it."""

    def merit(code: str) -> float:
        field, room = PROVINCES[code], position.cities(code, survey.provinces[code])
        friends = sum(one in survey.own for one in field.land)
        return room * (2 + max(field.industry, field.nutrition / 2)) + friends

    return max(survey.own, key=merit)


def settle(plan: Plan, economy: Economy) -> None:
    """Fill every work space, with farmers where they cost the least industry."""
    spaces = [code for code, free in economy.vacancies.items() for _ in range(free)]
    spaces.sort(key=lambda code: PROVINCES[code].industry / PROVINCES[code].nutrition)
    for number, code in enumerate(spaces):
        income = sum(PROVINCES[one].industry for one in spaces[number:])
        wanted = 1 + income * _FOOD_FOR_GROWTH * plan.temper.larder
        economy.create("farmer" if plan.food < wanted else "worker", code)


def take_bonuses(plan: Plan, economy: Economy, distance: dict[str, float]) -> None:
    """One-off bonuses are paid last, so a building's space is kept free for it."""
    for code, province in plan.provinces.items():
        gift = bonus_named(province.bonus).gives
        if gift == "fleet":
            plan.orders.append(BonusFleet(min(PROVINCES[code].seas, key=distance.__getitem__)))
            plan.food -= 1
        elif gift == "army":
            economy.enlist(code)
        elif gift:
            economy.change(gift, code, +1)
