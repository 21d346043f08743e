"""Spending a bid before the first turn."""

from collections import Counter

from fieldpost.referee.annexes import cannot_found_annex, found_annex
from fieldpost.referee.events import Kept, Placed
from fieldpost.referee.factories import cannot_found_factory, has_gun, second_gun
from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, carriers_in, free_places, seat
from fieldpost.referee.orders import Bid, Keep
from fieldpost.referee.phases.purchases import army_in, not_for_sale
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal


def bid(game: Game, order: Bid) -> None:
    power, space, army = order.power, order.space, army_in(order.units)
    _spend(game, power, sum(game.rules.units[kind].cost * count for kind, count in army.items()))
    game.require_room_for(army)
    zone = next((lot.facing for lot in order.units if lot.facing), None)
    for kind in sorted(Counter(army).elements(), key=lambda kind: not game.rules.units[kind].deck):
        if refusal := cannot_bid(game, power, game.rules.units[kind], space, zone):
            raise refusal
        if game.rules.units[kind].annex:
            found_annex(game, game.rules.units[kind], space, zone)
        game.create(space, power, kind)
        if game.board[space].sea:
            seat(game, space, aloft(game, space))
        game.state.bid_spaces += (space,)
    game.tell(Placed(power, army, space))


def keep(game: Game, order: Keep) -> None:
    _spend(game, order.power, order.cash)
    game.state.cash[order.power] += order.cash
    game.tell(Kept(order.power, order.cash))


def close(game: Game) -> None:
    """The first side is done. What it neither spent nor kept is lost."""
    del game.state.bids[next(iter(game.state.bids))]


def cannot_bid(
    game: Game, power: str, traits: UnitType, space: str, zone: str | None = None
) -> Refusal | None:
    if not traits.for_sale:
        return not_for_sale(traits)
    if traits.domain == "sea" and not game.board[space].sea:
        return Refusal("bid-place", f"{space} is land. A ship goes in a sea zone.")
    if traits.domain != "sea" and game.board[space].sea:
        carriers = [
            carrier for carrier in carriers_in(game, space, power) if carrier.power == power
        ]
        flies = traits.lands_on_decks and game.rules.carriers.take_new_fighters != "never"
        if not flies or not any(free_places(game, carrier, space) for carrier in carriers):
            where = ", or on its own carrier with room" * flies
            return Refusal("bid-place", f"A bid {traits.name} goes on land{where}.")
    if refusal := game.rules.bid_veto(game, power, traits, space) or game.cannot_stay(
        power, traits.kind, space
    ):
        return refusal
    if traits.annex:
        return cannot_found_annex(game, traits, space, zone)
    if traits.gun and game.rules.guns.one_a_territory and has_gun(game, space):
        return second_gun(space)
    return cannot_found_factory(game, space) if traits.factory else None


def one_a_space_among_its_own(
    game: Game, power: str, traits: UnitType, space: str
) -> Refusal | None:
    if space in game.state.bid_spaces:
        return Refusal("bid-place", f"{space} takes one bid unit at most.")
    if not game.board[space].sea:
        return _not_owned(game, power, space)
    if any(u.power == power and game.type_of(u).domain == "sea" for u in game.units_in(space)):
        return None
    return Refusal("bid-place", f"A bid ship joins a ship of {power}'s, and {space} has none.")


def on_its_land_or_off_its_coast(
    game: Game, power: str, traits: UnitType, space: str
) -> Refusal | None:
    if not game.board[space].sea:
        return _not_owned(game, power, space)
    offshore = any(game.state.owners.get(coast) == power for coast in game.board.coasts(space))
    if offshore and not any(game.at_war(unit.power, power) for unit in game.units_in(space)):
        return None
    return Refusal("bid-place", f"A bid ship goes off a coast of {power}'s, where no enemy is.")


def where_it_has_a_unit(game: Game, power: str, traits: UnitType, space: str) -> Refusal | None:
    if any(unit.power == power for unit in game.units_in(space)):
        return None
    return Refusal("bid-place", f"A bid unit joins a unit of {power}'s, and {space} has none.")


def _not_owned(game: Game, power: str, territory: str) -> Refusal | None:
    owned = game.state.owners.get(territory) == power
    return None if owned else Refusal("bid-place", f"{power} does not own {territory}.")


def _spend(game: Game, power: str, cost: int) -> None:
    side = game.rules.side_of[power]
    if side not in game.state.bids:
        raise Refusal("bid", f"{power}'s side has no bid to spend, or its moment has passed.")
    if power in game.rules.militias or power not in game.rules.seats:
        raise Refusal("militia", f"{power} has no share in a bid.")
    while game.rules.bids_in_order and next(iter(game.state.bids)) != side:
        close(game)
    left = game.state.bids[side]
    if cost > left:
        raise Refusal("bid-sum", f"That takes {cost} of the bid, which has {left} left.")
    game.state.bids[side] = left - cost
