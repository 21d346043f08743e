"""Buying units, and repairing factories."""

from collections import Counter
from math import ceil

from fieldpost.referee.events import Bought
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Lot, Purchase, Repair
from fieldpost.referee.points import economy
from fieldpost.referee.units import Army, UnitType, army_text, in_order
from fieldpost.refusal import Refusal


def cannot_buy(game: Game) -> Refusal | None:
    return None if game.may_buy() else game.lacks_capital("buy")


def purchase(game: Game, order: Purchase) -> None:
    if refusal := cannot_buy(game):
        raise refusal
    army = army_in(order.units)
    for kind, count in army.items():
        if (left := left_for_sale(game, kind)) is not None and count > left:
            raise _beyond_a_militia(game, kind) or not_for_sale(game.movers_type(kind), left)
    in_all = in_order(Counter(game.turn.bought) + Counter(army))
    cost = price_of(game, in_all) - price_of(game, game.turn.bought)
    game.pay(cost, army_text(army))
    game.turn.bought = in_all
    game.require_room_for(army)
    add_to_reserve(game, army)
    if militia := game.rules.militias.get(game.mover):
        hired = game.state.hirelings.get(game.mover, 0) + army.get(militia.kind, 0)
        game.state.hirelings = {**game.state.hirelings, game.mover: hired}
    game.tell(Bought(game.mover, army, cost))


def unit_price(game: Game, kind: str) -> int:
    price = game.movers_type(kind).cost
    for hook in economy.unit_price(game):
        price = hook(game, kind, price)
    return price


def discounts(game: Game) -> list[economy.Discount]:
    return [discount for hook in economy.discount(game) if (discount := hook(game))]


def price_of(game: Game, army: Army) -> int:
    """As the whole of a turn's purchases."""
    earned = (
        d for d in discounts(game) if any(count_as(game, army, k) >= n for k, n in d.on.items())
    )
    return sum(unit_price(game, kind) * n for kind, n in army.items()) - sum(d.cash for d in earned)


def count_as(game: Game, army: Army, kind: str) -> int:
    return sum(count for one, count in army.items() if game.movers_type(one).is_a(kind))


def left_for_sale(game: Game, kind: str) -> int | None:
    """How many more the mover may buy in this turn; None for as many as it can pay for."""
    if not game.movers_type(kind).for_sale or _beyond_a_militia(game, kind):
        return 0
    limits = [
        most for hook in economy.most_for_sale(game) if (most := hook(game, kind)) is not None
    ]
    return max(min(limits) - game.turn.bought.get(kind, 0), 0) if limits else None


def _beyond_a_militia(game: Game, kind: str) -> Refusal | None:
    traits = game.movers_type(kind)
    if game.mover in game.rules.militias and (traits.domain == "sea" or traits.building):
        return Refusal(
            "militia", f"{game.mover} buys land units and aircraft, and no {traits.name}."
        )
    return None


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
    if order.points > (most := repairable(game, territory)):
        lasting = f" The other {damage - most} can never be repaired." * (most < damage)
        raise Refusal("repair", f"{territory} has {most} damage to repair.{lasting}")
    cost = repair_cost(game, order.points, territory)
    game.pay_for(cost, f"repairing {order.points} in {territory}")
    game.state.damage[territory] = damage - order.points
    if game.movers_type("ic").repairs_add_up:
        done = game.turn.repaired
        game.turn.repaired = {**done, territory: done.get(territory, 0) + order.points}


def repairable(game: Game, territory: str) -> int:
    return game.state.damage.get(territory, 0) - game.state.lasting_damage.get(territory, 0)


def repair_cost(game: Game, points: int, territory: str = "") -> int:
    """With a territory, of so many more points there."""
    done, rate = game.turn.repaired.get(territory, 0), game.movers_type("ic").repairs_per_ipc
    return ceil((done + points) / rate) - ceil(done / rate)


def not_for_sale(traits: UnitType, left: int = 0) -> Refusal:
    if traits.for_sale:
        return Refusal(
            "not-for-sale", f"{left or 'No'} more {traits.kind} can be bought this turn."
        )
    return Refusal("not-for-sale", f"No new {traits.name} can be bought in this game.")


def army_in(lots: tuple[Lot, ...]) -> Army:
    army: Counter[str] = Counter()
    for lot in lots:
        army[lot.kind] += lot.count
    return in_order(army)
