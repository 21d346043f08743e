"""Buying units, and repairing factories."""

from collections import Counter
from math import ceil

from fieldpost.referee.events import Bought
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Lot, Purchase, Repair
from fieldpost.referee.units import Army, UnitType, army_text, in_order
from fieldpost.refusal import Refusal


def purchase(game: Game, order: Purchase) -> None:
    game.require_capital("buy")
    army = army_in(order.units)
    for traits in map(game.movers_type, army):
        if not traits.for_sale:
            raise not_for_sale(traits)
    cost = sum(game.movers_type(kind).cost * count for kind, count in army.items())
    game.pay(cost, army_text(army))
    game.require_room_for(army)
    add_to_reserve(game, army)
    game.tell(Bought(game.mover, army, cost))


def add_to_reserve(game: Game, army: Army) -> None:
    reserves = game.state.reserves
    reserves[game.mover] = in_order(Counter(reserves.get(game.mover, {})) + Counter(army))


def repair(game: Game, order: Repair) -> None:
    if game.rules.raids.effect != "damage":
        raise game.rules.lacks("factory repair")
    game.require_capital("repair")
    territory, damage = order.space, game.state.damage.get(order.space, 0)
    if game.state.owners.get(territory) != game.mover:
        raise Refusal("repair", f"{game.mover} repairs only its own factories.")
    if order.points > damage:
        raise Refusal("repair", f"{territory} has {damage} damage to repair.")
    game.pay_for(repair_cost(game, order.points), f"repairing {order.points} in {territory}")
    game.state.damage[territory] = damage - order.points


def repair_cost(game: Game, points: int) -> int:
    return ceil(points / game.movers_type("ic").repairs_per_ipc)


def not_for_sale(traits: UnitType) -> Refusal:
    return Refusal("not-for-sale", f"No new {traits.name} can be bought in this game.")


def army_in(lots: tuple[Lot, ...]) -> Army:
    army: Counter[str] = Counter()
    for lot in lots:
        army[lot.kind] += lot.count
    return in_order(army)
