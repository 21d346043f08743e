"""What the mover's factories can still build in this turn."""

from collections.abc import Callable, Sequence

from fieldpost.referee import limits
from fieldpost.referee.game import Game
from fieldpost.referee.matching import share_out
from fieldpost.refusal import Refusal

SMALLEST_IMPROVED = 3
"""The least value of a territory whose factory gains from better production."""


def has_factory(game: Game, territory: str) -> bool:
    return any(game.type_of(unit).factory for unit in game.units_in(territory))


def production_limits(game: Game) -> dict[str, int]:
    """The factories that may build in this turn, and how many units each."""
    if not game.has_economy():
        return {}
    return {
        space: game.rules.factories.output(game, space)
        for space, unit in game.own_units()
        if game.type_of(unit).factory
        and game.held_all_turn(space)
        and space not in game.turn.new_factories
    }


def slipways(game: Game, territory: str) -> list[str]:
    """Where the ships of a territory's factory may be placed."""
    annexes = (
        name for name in game.board.annexes_at(territory) if name not in game.turn.new_annexes
    )
    return [*game.board.zones_off(territory), *annexes]


def up_to_value(game: Game, territory: str) -> int:
    value = game.board[territory].value
    extra = game.movers_type("ic").extra_output if value >= SMALLEST_IMPROVED else 0
    return max(value + extra - game.state.damage.get(territory, 0), 0)


def unlimited_at_home(least: int) -> Callable[[Game, str], int]:
    """No limit for a set-up factory's first owner. Any other builds its value, or `least`."""

    def output(game: Game, territory: str) -> int:
        space = game.board[territory]
        original = space.owner == game.mover and space.starts_with_factory
        return limits.UNLIMITED if original else max(space.value, least)

    return output


def most_damage(game: Game, territory: str) -> int:
    return 2 * game.board[territory].value


def shift_damage(game: Game, territory: str, to: str | None) -> None:
    """Its factory has gone elsewhere, or is no more."""
    damage = game.state.damage.pop(territory, 0)
    lasting = dict(game.state.lasting_damage)
    ruined = lasting.pop(territory, 0)
    if to and damage:
        game.state.damage[to] = min(damage, most_damage(game, to))
    if to and ruined:
        lasting[to] = min(ruined, game.board[to].value)
    game.state.lasting_damage = lasting


def has_gun(game: Game, territory: str) -> bool:
    return any(game.type_of(unit).gun for unit in game.units_in(territory))


def second_gun(territory: str) -> Refusal:
    return Refusal("gun-limit", f"A territory holds one gun, and {territory} has one already.")


def output_left(game: Game, wishes: Sequence[Sequence[str]]) -> int:
    """How many of these further units can be built, each by one of the factories it names.

    A ship is not tied to one of its zone's factories until it has to be.
    """
    built = [placement.factories for placement in game.turn.placements if placement.factories]
    given = share_out([*built, *wishes], production_limits(game))
    return sum(map(len, given.values())) - len(built)


def cannot_found_factory(game: Game, territory: str) -> Refusal | None:
    if has_factory(game, territory):
        return Refusal("placing-factory", f"{territory} has a factory already.")
    if game.rules.factories.need_value and not game.board[territory].value:
        return Refusal("placing-factory", f"{territory} is worth nothing: a factory needs 1 IPC.")
    return None
