"""Bombardment, by units that would stand anyway."""

from collections.abc import Iterator
from functools import partial

from fieldpost.allied import pieces
from fieldpost.allied.board import PROVINCES
from fieldpost.allied.orders import Bombard
from fieldpost.bot.allied.choosing import Option, Topic
from fieldpost.bot.allied.plan import Plan, Ship


def topics(plan: Plan) -> list[Topic]:
    provinces = plan.survey.provinces
    seen = (code for code in plan.survey.foreign if code not in plan.outlook.overlooked)
    return [
        partial(_salvos, plan, code)
        for code in seen
        if provinces[code].buildings and provinces[code].owner and provinces[code].bonus != "Walls"
    ]


def _salvos(plan: Plan, target: str) -> Iterator[Option]:
    if plan.strength[target] or target in plan.bombarded or not plan.survey.rounds_left:
        return
    settings, province = plan.survey.settings, plan.survey.provinces[target]
    field = PROVINCES[target]
    gunners: list[Ship | str] = [one for one in plan.ships if one.free and one.sea in field.seas]
    gunners += (code for code in field.land for _ in range(plan.idle.get(code, 0)))
    standing = province.armies + province.buildings.count("barracks")
    undisturbed = 1.0
    for count, gunner in enumerate(gunners[: plan.actions], 1):
        if isinstance(gunner, str):
            undisturbed = min(undisturbed, 1 - plan.outlook.threats[gunner].chance / 2)
        through = count * settings.shots_per_unit - standing // settings.armies_per_shot
        if through <= 0:
            continue
        ruins = province.buildings[: through * settings.buildings_per_shot]
        worth = plan.temper.shot * undisturbed * sum(pieces.PRICES[one] for one in ruins)
        fire = partial(_fire, plan, target, gunners[:count])
        yield Option(worth, count * settings.bombard_actions, 0, fire)
        if len(ruins) == len(province.buildings):
            return


def _fire(plan: Plan, target: str, gunners: list[Ship | str]) -> None:
    plan.bombarded.add(target)
    for gunner in gunners:
        if isinstance(gunner, Ship):
            gunner.free = False
            plan.orders.append(Bombard("fleet", gunner.sea, target))
        else:
            plan.idle[gunner] -= 1
            plan.orders.append(Bombard("army", gunner, target))
