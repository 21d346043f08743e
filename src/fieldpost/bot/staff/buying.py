"""Purchases: first for a keep in danger, then for the way to the front, then for the front."""

from fieldpost.bot.staff.basket import Basket
from fieldpost.bot.staff.forces import piece_of
from fieldpost.bot.staff.keeps import factory_sites, is_besieged, is_safe
from fieldpost.bot.staff.navy import build_navy, troops_waiting
from fieldpost.bot.staff.reach import FAR
from fieldpost.bot.staff.sheet import Sheet
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.orders import Order, Purchase, Repair, lots_in
from fieldpost.referee.phases.purchases import repair_cost
from fieldpost.referee.units import UnitType, in_order

NEAR = 3
"""Steps within which a factory feeds a front."""


def purchases(survey: Survey) -> list[Order]:
    sheet, game = Sheet(survey.game), survey.game
    for name, damage in game.state.damage.items():
        half = sheet.game.state.cash[game.mover] // 2
        for points in range(damage, 0, -1) if game.state.owners.get(name) == game.mover else ():
            if repair_cost(game, points) <= half and sheet.give(Repair(points, name)):
                break
    survey = Survey(sheet.game, survey.temper, survey.random)
    basket = Basket(survey)
    if infantry := basket.cheapest(lambda traits: traits.domain == "land" and traits.attack):
        _fill(survey, basket, infantry)
    lots = lots_in(in_order(basket.army))
    if lots and not sheet.give(Purchase(lots)):
        for lot in lots:
            sheet.give(Purchase((lot,)))
    return sheet.finished()


def _fill(survey: Survey, basket: Basket, infantry: UnitType) -> None:
    _on_a_whim(survey, basket)
    _defend(survey, basket, infantry)
    _found_factory(survey, basket)
    overseas = survey.to_the_front.keys().isdisjoint(basket.outputs)
    bomber = basket.cheapest(lambda traits: traits.raids)
    if overseas and survey.boldness > 2:
        basket.add(bomber)
    if build_navy(survey, basket):
        return
    if overseas and troops_waiting(survey) > 2 * (survey.lift + basket.army.total()) + 10:
        while basket.add(bomber):  # More troops would only lengthen the queue for ships.
            pass
    else:
        _raise_army(survey, basket, infantry)


def _on_a_whim(survey: Survey, basket: Basket) -> None:
    coastal = any(map(survey.world.shores.get, basket.outputs))
    toys = [t for t in basket.goods if t.domain == "air" or (t.warship and coastal)]
    for _ in range(2):
        if survey.random.random() < survey.temper.splurges:
            basket.add(survey.random.choice(toys))


def _defend(survey: Survey, basket: Basket, infantry: UnitType) -> None:
    """A capital gets all that it can, and another factory what makes it safe, if any does."""
    for name in sorted(basket.outputs, key=survey.worth, reverse=True):
        defenders, recruit = survey.garrison(name), piece_of(infantry)
        most = min(basket.outputs[name], basket.cash // infantry.cost)
        tenable = survey.temper.looks_ahead and is_safe(survey, name, defenders + [recruit] * most)
        for _ in range(most if tenable or survey.game.board[name].capital else 0):
            if is_safe(survey, name, defenders) or not basket.add(infantry):
                break
            defenders.append(recruit)


def _found_factory(survey: Survey, basket: Basket) -> None:
    """When the income is more than the factories near a front can turn into troops."""
    game, front = survey.game, survey.to_the_front
    factory = basket.cheapest(lambda traits: traits.factory)
    if not factory or game.state.reserves.get(game.mover, {}).get(factory.kind):
        return
    output = sum(n for name, n in basket.outputs.items() if front.get(name, FAR) <= NEAR)
    if basket.cash >= factory.cost + 12 and 6 * output + factory.cost <= game.income(game.mover):
        site = next(iter(factory_sites(survey)), "")
        if front.get(site, FAR) <= NEAR and game.board[site].value >= 2:
            basket.add(factory)


def _raise_army(survey: Survey, basket: Basket, infantry: UnitType) -> None:
    """Infantry for a front that is near, tanks for one that is far, aircraft with the rest."""
    tank = basket.cheapest(lambda traits: traits.blitzes) or infantry
    artillery = basket.cheapest(lambda traits: traits.supports) or infantry
    steps = min(filter(None, map(survey.to_the_front.get, basket.outputs)), default=0)
    overseas = sum(n for name, n in basket.outputs.items() if name not in survey.to_the_front)
    by_sea = 2 * overseas > sum(basket.outputs.values())
    mix = [infantry, infantry, artillery, tank]
    if any(is_besieged(survey, name) for name in basket.outputs):
        mix = [infantry]
    elif by_sea or survey.boldness > 1.25:
        mix = [infantry, tank]
    elif steps >= NEAR:
        mix = [tank, tank, infantry]
    bought: list[UnitType] = []
    while basket.add(wish := mix[len(bought) % len(mix)]) or basket.add(wish := infantry):
        bought.append(wish)
    fighter = basket.cheapest(lambda traits: traits.lands_on_decks and traits.defence > 2)
    aircraft = fighter if survey.boldness < 1.3 else basket.cheapest(lambda traits: traits.raids)
    for better in filter(None, (artillery, tank, aircraft)):
        for place, worse in enumerate(bought):
            # Troops that go by sea stay half infantry, to fill their ships.
            if worse.cost < better.cost and (not by_sea or better.domain == "air" or place % 2):
                bought[place] = basket.swap(worse, better)
