"""Spending a bid before the first turn."""

from fieldpost.referee.events import Kept, Placed
from fieldpost.referee.factories import cannot_found_factory
from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, carriers_in, free_places, seat
from fieldpost.referee.orders import Bid, Keep
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal


def bid(game: Game, order: Bid) -> None:
    power, space = order.power, order.space
    traits = game.rules.units[order.units[0].kind]
    _spend(game, power, sum(game.rules.units[lot.kind].cost * lot.count for lot in order.units))
    if sum(lot.count for lot in order.units) > 1:
        raise Refusal("bid-place", "A space takes one bid unit at most.")
    if refusal := cannot_bid(game, power, traits, space):
        raise refusal
    game.create(space, power, traits.kind)
    if game.board[space].sea:
        seat(game, space, aloft(game, space))
    game.state.bid_spaces += (space,)
    game.tell(Placed(power, {traits.kind: 1}, space))


def keep(game: Game, order: Keep) -> None:
    _spend(game, order.power, order.cash)
    game.state.cash[order.power] += order.cash
    game.tell(Kept(order.power, order.cash))


def close(game: Game) -> None:
    """The first side is done. What it neither spent nor kept is lost."""
    del game.state.bids[next(iter(game.state.bids))]


def cannot_bid(game: Game, power: str, traits: UnitType, space: str) -> Refusal | None:
    if space in game.state.bid_spaces:
        return Refusal("bid-place", f"{space} already has a bid unit, and takes one at most.")
    if not game.board[space].sea:
        if traits.domain == "sea":
            return Refusal("bid-place", f"{space} is land. A ship goes in a sea zone.")
        if game.state.owners.get(space) != power:
            return Refusal("bid-place", f"{power} does not own {space}.")
        return cannot_found_factory(game, space) if traits.factory else None
    if traits.domain == "sea":
        if any(u.power == power and game.type_of(u).domain == "sea" for u in game.units_in(space)):
            return None
        return Refusal("bid-place", f"A bid ship joins a ship of {power}'s, and {space} has none.")
    carriers = [carrier for carrier in carriers_in(game, space, power) if carrier.power == power]
    if traits.lands_on_decks and any(free_places(game, carrier, space) for carrier in carriers):
        return None
    return Refusal(
        "bid-place",
        f"A bid {traits.name} goes in a territory of {power}'s"
        + (", or on its own carrier with room." if traits.lands_on_decks else "."),
    )


def _spend(game: Game, power: str, cost: int) -> None:
    side = game.rules.side_of[power]
    if side not in game.state.bids:
        raise Refusal("bid", f"{power}'s side has no bid to spend.")
    left = game.state.bids[side]
    if cost > left:
        raise Refusal("bid-sum", f"That takes {cost} IPCs, and {left} are left of the bid.")
    game.state.bids[side] = left - cost
