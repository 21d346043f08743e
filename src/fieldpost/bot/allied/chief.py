"""One seat's orders for a round."""

from random import Random

from fieldpost.allied.live.view import View
from fieldpost.allied.orders import Capital
from fieldpost.bot import Level
from fieldpost.bot.allied import guns, opening
from fieldpost.bot.allied.armies import Armies
from fieldpost.bot.allied.building import Building
from fieldpost.bot.allied.cards import Cards
from fieldpost.bot.allied.chance import random_orders
from fieldpost.bot.allied.choosing import choose
from fieldpost.bot.allied.economy import Economy
from fieldpost.bot.allied.fleets import Fleets
from fieldpost.bot.allied.fronts import distances
from fieldpost.bot.allied.mischief import first_cards, nuclear_strike
from fieldpost.bot.allied.plan import Plan
from fieldpost.bot.allied.survey import Survey
from fieldpost.bot.allied.temper import EASY, STRONG, Temper


def orders_for(view: View, level: Level, random: Random) -> str:
    """From the seat's own view, so no secret can be used. One who is out of play sends nothing."""
    if view.seat is None or not view.offers:
        return ""
    if level == "random":
        return random_orders(view, view.seat, random)
    return planned(view, view.seat, STRONG if level == "strong" else EASY, random)


def planned(view: View, seat: str, temper: Temper, random: Random) -> str:
    return (_round if view.round else _set_up)(view, seat, temper, random).text()


def _set_up(view: View, seat: str, temper: Temper, random: Random) -> Plan:
    survey = Survey(view, seat, ())
    survey.choose_capital(capital := opening.capital_for(survey))
    plan = Plan(survey, temper, random)
    plan.orders.append(Capital(capital))
    economy = Economy(plan, distance := distances(plan))
    opening.take_bonuses(plan, economy, distance)
    opening.settle(plan, economy)
    choose(plan, [*economy.topics(), *Building(economy).topics()])
    return plan


def _round(view: View, seat: str, temper: Temper, random: Random) -> Plan:
    plan = Plan(Survey(view, seat, first_cards(view, seat)), temper, random)
    economy = Economy(plan, distance := distances(plan))
    economy.place_free_army()
    cards = Cards(plan, economy)
    advisers = (economy, Building(economy), Armies(plan, distance), Fleets(economy), cards)
    choose(plan, [*(topic for one in advisers for topic in one.topics()), *guns.topics(plan)])
    nuclear_strike(plan)
    cards.discard()
    return plan
