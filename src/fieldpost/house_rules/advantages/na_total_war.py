from collections.abc import Iterator

from fieldpost.house_rules import DECLARE, Game, Memory, turn
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.house_rules.places import territories_of
from fieldpost.referee.events import Bought, Forfeited, Lost, Moved
from fieldpost.referee.factories import cannot_found_factory, has_factory, shift_damage
from fieldpost.referee.house.wording import Values
from fieldpost.referee.phases.purchases import add_to_reserve
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, forces_of, in_order

RULE = advantage(
    "na-total-war",
    8,
    "Total war",
    "Once a game: build a factory for nothing, destroy an enemy's, or move one of your own.",
    """
    The free factory is placed in that turn by the usual rules, or is lost. A factory in a capital
    cannot be destroyed. One that moves takes its damage along, as far as the new territory can hold
    it, and builds again from the next turn. It goes to a territory that was the power's own at
    first, and in which it could build one.
    """,
)
WAGED = Memory[list[str]]("na-total-war", list[str], [])
GIFT = Memory("na-total-war", bool, False, for_a_turn=True)


@RULE.order(DECLARE, "total war build", label="Total war: a free factory")
def build(game: Game) -> None:
    _wage(game)
    game.require_capital("build")
    add_to_reserve(game, {"ic": 1})
    GIFT.set(game, True)
    game.tell(Bought(game.mover, {"ic": 1}, 0))


@RULE.order(DECLARE, "total war destroy {space:space}", label="Total war: destroy a factory")
def destroy(game: Game, space: str) -> None:
    _wage(game)
    factories = [unit for unit in _factories(game, space) if game.is_enemy(unit.power)]
    if not factories or game.is_capital(space):
        raise RULE.refusal(f"Only an enemy factory outside a capital is destroyed: not {space}.")
    game.remove(space, factories)
    shift_damage(game, space, None)
    game.tell(Lost(space, forces_of(factories), "demolished"))


@RULE.order(
    DECLARE,
    "total war move {origin:space} to {space:space}",
    label="Total war: move a factory",
)
def move(game: Game, origin: str, space: str) -> None:
    _wage(game)
    factories = [unit for unit in _factories(game, origin) if unit.power == game.mover]
    if not factories:
        raise RULE.refusal(f"{game.mover} has no factory in {origin}.")
    if game.board[space].original_owner != game.mover or not game.held_all_turn(space):
        raise RULE.refusal(f"A factory moves to land that {game.mover} holds and owned at first.")
    if refusal := cannot_found_factory(game, space):
        raise refusal
    game.carry(factories, origin, space)
    shift_damage(game, origin, space)
    game.turn.new_factories += (space,)
    game.tell(Moved(game.mover, {"ic": 1}, (origin, space)))


@destroy.offered
def _targets(game: Game) -> Iterator[Values]:
    if _may_wage(game):
        yield from ({"space": space} for space in game.state.units if has_factory(game, space))


@move.offered
def _moves(game: Game) -> Iterator[Values]:
    own = territories_of(game, game.mover) if _may_wage(game) else []
    for origin in (name for name in own if has_factory(game, name)):
        yield from ({"origin": origin, "space": space} for space in own)


@RULE.at(turn.phase_closes)
def lapse(game: Game, phase: Phase) -> None:
    if phase is Phase.PLACING and GIFT.of(game) and not game.turn.new_factories:
        reserve = game.state.reserves[game.mover]
        game.state.reserves[game.mover] = in_order({**reserve, "ic": reserve["ic"] - 1})
        game.tell(Forfeited(game.mover, {"ic": 1}))


def _may_wage(game: Game) -> bool:
    return game.holds(game.mover, RULE.name) and game.mover not in WAGED.of(game)


def _wage(game: Game) -> None:
    RULE.require_held(game)
    if not _may_wage(game):
        raise RULE.refusal(f"{game.mover} has had its total war.")
    WAGED.set(game, [*WAGED.of(game), game.mover])
    game.announce(f"{game.mover} declares total war.")


def _factories(game: Game, space: str) -> list[Unit]:
    return [unit for unit in game.units_in(space) if game.type_of(unit).factory]
