"""What the mover's factories can still build in this turn."""

from collections.abc import Sequence

from fieldpost.referee.game import Game
from fieldpost.referee.matching import share_out
from fieldpost.refusal import Refusal


def has_factory(game: Game, territory: str) -> bool:
    return any(game.type_of(unit).factory for unit in game.units_in(territory))


def production_limits(game: Game) -> dict[str, int]:
    """The factories that may build in this turn, and how many units each."""
    if not game.holds_capital(game.mover):
        return {}
    return {
        space: game.board[space].value
        for space, unit in game.own_units()
        if game.type_of(unit).factory
        and game.held_all_turn(space)
        and space not in game.turn.new_factories
    }


def output_left(game: Game, wishes: Sequence[Sequence[str]]) -> int:
    """How many of these further units can be built, each by one of the factories it names.

    A ship is not tied to one of its zone's factories until it has to be.
    """
    built = [placement.factories for placement in game.turn.placements]
    given = share_out([*built, *wishes], production_limits(game))
    return sum(map(len, given.values())) - len(built)


def cannot_found_factory(game: Game, territory: str) -> Refusal | None:
    if has_factory(game, territory):
        return Refusal("placing-factory", f"{territory} has a factory already.")
    if not game.board[territory].value:
        return Refusal("placing-factory", f"{territory} is worth nothing: a factory needs 1 IPC.")
    return None
