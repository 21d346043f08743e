"""A member's defaults as the orders that they come to in one game."""

from collections.abc import Iterator

from fieldpost.club.defaults.models import Defaults
from fieldpost.referee.editions import EDITIONS, rules_for
from fieldpost.referee.notation.standing_lines import read_standing_order, write_standing_order
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder, Threat

_ORDERS: dict[str, StandingOrder] = {
    Defaults.Submarines.ESCAPE: StandingOrder("escape", None),
    Defaults.Submarines.FROM_AIRCRAFT: StandingOrder(
        "escape", None, threat=Threat(aircraft_only=True)
    ),
    Defaults.Submarines.FIGHT: StandingOrder("escape", None, count=0),
    Defaults.Interceptors.RISE: StandingOrder("intercept", None),
    Defaults.Interceptors.STAY: StandingOrder("intercept", None, count=0),
    Defaults.Asking.ASK: StandingOrder("ask", None),
    Defaults.Asking.ATTEND: StandingOrder("attend", None),
    Defaults.Asking.WAIVE: StandingOrder("waive", None),
}


def lines_for(defaults: Defaults, rules: Rules) -> list[str]:
    """What the game lacks, such as cruisers or interceptors, is left out."""
    return [write_standing_order(rules, order) for order in _orders(defaults, rules)]


def by_edition(defaults: Defaults) -> dict[str, list[str]]:
    """By the edition's title. A `Refusal` if any edition cannot read the order of losses."""
    return {rules.title: lines_for(defaults, rules) for rules in map(rules_for, EDITIONS)}


def _orders(defaults: Defaults, rules: Rules) -> Iterator[StandingOrder]:
    losses = defaults.losses and read_standing_order(rules, f"OOL everywhere = {defaults.losses}")
    if losses:
        yield losses
    interceptors = defaults.interceptors if rules.raids.escorts else ""
    yield from (_ORDERS[one] for one in (defaults.submarines, interceptors, defaults.asking) if one)
