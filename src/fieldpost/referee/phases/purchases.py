"""Buying units."""

from collections import Counter

from fieldpost.referee.events import Bought
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Lot, Purchase
from fieldpost.referee.units import Army, army_text, in_order


def purchase(game: Game, order: Purchase) -> None:
    game.require_capital("buy")
    army = army_in(order.units)
    cost = sum(game.movers_type(kind).cost * count for kind, count in army.items())
    game.pay(cost, army_text(army))
    game.require_room_for(sum(army.values()))
    reserves = game.state.reserves
    reserves[game.mover] = in_order(Counter(reserves.get(game.mover, {})) + Counter(army))
    game.tell(Bought(game.mover, army, cost))


def army_in(lots: tuple[Lot, ...]) -> Army:
    army: Counter[str] = Counter()
    for lot in lots:
        army[lot.kind] += lot.count
    return in_order(army)
