"""Step 3: all orders but cards are paid for with actions, in the order written."""

from collections import Counter

from fieldpost.allied.board import PROVINCES
from fieldpost.allied.events import Budget
from fieldpost.allied.orders import (
    Bombard,
    BonusFleet,
    Capital,
    Create,
    Demolish,
    Discard,
    Give,
    Lose,
    Move,
    Order,
    Play,
    Retrain,
    Trade,
)
from fieldpost.allied.steps.parts import Task, card_of, gives
from fieldpost.allied.steps.round import Round


def pay(now: Round) -> None:
    for player, own in now.players.items():
        prices = {
            task: _price(now, player, task.order)
            for task in own.tasks
            if not isinstance(task.order, Play | Give)
        }
        _price_transports(now, player, prices)
        _borrow(now, player, prices)
        _inner_line(now, player, prices)
        _logistician(now, player, prices)
        for task, price in prices.items():
            if own.pay(task, price) and isinstance(task.order, Capital | BonusFleet):
                task.annul("This order counts only in round 0.")
        now.note(Budget(player, own.budget, own.spent))


def army_moves(now: Round, player: str) -> list[Task[Move]]:
    return [task for task in now.written(Move, player) if task.order.unit == "army"]


def _price(now: Round, player: str, order: Order) -> int:
    settings = now.settings
    match order:
        case Move(unit="army", route=(start, _)):
            return int(now.bonus(player, start).name != "Railroads")
        case Move():
            return 1
        case Create(thing=thing, province=code) | Retrain(into=thing, province=code):
            return int(thing not in now.bonus(player, code).no_action)
        case Trade(to=str()):
            return settings.trade_actions
    return {
        Bombard: settings.bombard_actions,
        Demolish: settings.demolish_actions,
        Lose: settings.lose_actions,
        Discard: settings.discard_actions,
    }.get(type(order), 0)


def _price_transports(now: Round, player: str, prices: dict[Task[Order], int]) -> None:
    """A plain `F` is a manned fleet once the empty ones have their orders."""
    taken = Counter[str]()
    for task in now.written(Move, player):
        if task.order.unit == "fleet":
            start = task.order.route[0]
            taken[start] += not task.order.manned
            fleets = now.own_units(player, start)
            empty = sum(not fleet.manned for fleet in fleets)
            if task.order.manned or empty < taken[start] <= len(fleets):
                prices[task] = now.settings.transport_actions


def _borrow(now: Round, player: str, prices: dict[Task[Order], int]) -> None:
    for card in now.played("borrowed", player):
        things = card_of(card).things
        fitting = [t for t in prices if prices[t] and gives(t, Create) and t.order.thing in things]
        for task in fitting[: card_of(card).amount]:
            prices[task] = 0
            card.done()
        if card.open:
            card.annul("No order that it covers would have cost an action.")


def _inner_line(now: Round, player: str, prices: dict[Task[Order], int]) -> None:
    for card in now.played("Inner Line", player):
        moves = [task for task in army_moves(now, player) if not task.permit]
        routes = (task.order.route for task in moves if len(task.order.route) == 2)
        inner = (route for route in routes if all(now.owns(player, code) for code in route))
        route = card.order.arguments if card.order.arguments[0] else next(inner, ())
        for task in [t for t in moves if t.order.route == route][: card_of(card).amount]:
            prices[task], task.permit = 0, card.order.card
            card.done()
        if card.open:
            card.annul("No army is ordered along such a line. The move needs its own order.")


def _logistician(now: Round, player: str, prices: dict[Task[Order], int]) -> None:
    for card in now.played("Year of the Logistician", player):
        (start,) = card.order.arguments
        moves = [
            task
            for task in army_moves(now, player)
            if task.permit != card.order.card
            and task.order.route[0] in ([start] if start else PROVINCES)
        ]
        long = [task for task in moves if len(task.order.route) == 3]
        if not (fitting := long or (moves if start else [])):
            card.annul("No army has an order that it fits. The move needs its own order.")
            continue
        fitting[0].permit = card.order.card
        if len(fitting[0].order.route) == 2:
            prices[fitting[0]] = 0
        card.done()
