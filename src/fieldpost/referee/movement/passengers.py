"""Infantry that goes further than it can walk: along with a tank, or under a bomber."""

from collections import Counter
from dataclasses import replace

from fieldpost.referee.game import Game
from fieldpost.referee.movement.landing_places import is_airfield
from fieldpost.referee.movement.routes import Route, bar, find_route
from fieldpost.referee.orders import Lot, Move
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, UnitType
from fieldpost.refusal import Refusal


def travelling_traits(game: Game, move: Move, kind: str) -> UnitType:
    """A kind's traits in this order: a tank's pace, if each of them has one to go with."""
    traits = game.movers_type(kind)
    lots = [lot for lot in move.units if lot.power in (None, game.mover)]
    tanks = [lot for lot in lots if game.movers_type(lot.kind).blitzes]
    riders = sum(lot.count for lot in lots if lot.kind == kind)
    if traits.rides_with_tanks and riders <= sum(lot.count for lot in tanks):
        return replace(traits, move=game.movers_type(tanks[0].kind).move, blitzes=True)
    return traits


def riders_among(game: Game, units: list[Unit]) -> list[Unit]:
    """Those of a party that have a tank of their own power to go with, one for one."""
    tanks = Counter(unit.power for unit in units if game.type_of(unit).blitzes)
    riders = [unit for unit in units if game.type_of(unit).rides_with_tanks]
    return [u for power, n in tanks.items() for u in [r for r in riders if r.power == power][:n]]


def drop_route(game: Game, move: Move, lot: Lot) -> Route:
    traits, cargo = game.movers_type(lot.kind), lot.cargo or ()
    if not traits.drops:
        raise Refusal("paratroopers", f"{game.mover}'s {traits.name}s carry no troops.")
    # Both `2 bmb (1 inf)` and `2 bmb (2 inf)` are taken to mean one each.
    if [item.kind for item in cargo] != [traits.drops] or cargo[0].count not in (1, lot.count):
        raise Refusal("paratroopers", f"A {traits.name} carries one {traits.drops}.")
    if traits.airlifts:
        return _airlift_route(game, move, traits)
    hostile = frozenset(t for t in game.state.owners if game.was_hostile(t))
    if (
        game.state.phase is not Phase.COMBAT_MOVEMENT
        or move.mission
        or move.destination not in (*hostile, *game.state.contested)
    ):
        raise Refusal(
            "paratroopers",
            "Paratroopers drop in combat movement, into a hostile territory, and never on a raid.",
        )
    route = find_route(game, traits, (move.origin, *move.via, move.destination), hostile)
    if first := next((space for space in route[1:-1] if space in hostile), None):
        raise Refusal(
            "paratroopers", f"The {traits.name} stops at {first}, the first hostile land."
        )
    return route


def _airlift_route(game: Game, move: Move, traits: UnitType) -> Route:
    goal = game.board[move.destination]
    if game.state.phase is Phase.COMBAT_MOVEMENT:
        if goal.sea or move.mission or not game.was_foreign(goal.name):
            raise Refusal(
                "paratroopers",
                "A combat move drops paratroopers on a hostile territory, and never on a raid.",
            )
    elif not is_airfield(game, goal.name):
        raise Refusal(
            "paratroopers",
            f"Troops get off where their {traits.name} lands: in a territory that was friendly "
            "when the turn began.",
        )
    route = find_route(game, traits, (move.origin, *move.via, goal.name))
    # They cross no border, so only what bars the territory from every side keeps them out.
    bars = [bar(game, game.movers_type(traits.drops), near, goal.name) for near in goal.borders]
    if refusal := bars[0] if all(bars) else game.cannot_stay(game.mover, traits.drops, goal.name):
        raise refusal
    return route
