"""Placing a militia's units, which need no factory.

Recruits go into any land of its own that was not crowded before they came. Units that it has paid
for go into any that it has held since the turn began.
"""

from collections import Counter
from collections.abc import Iterator

from fieldpost.referee.game import Game
from fieldpost.referee.state import Placement
from fieldpost.refusal import Refusal


def muster(game: Game, kind: str, count: int, territory: str) -> None:
    mover, militia = game.mover, game.rules.militias[game.mover]
    if game.state.owners.get(territory) != mover:
        raise Refusal("militia", f"{mover} places units only in territories that it owns.")
    placed = Counter(_placed(game, kind))
    in_all = placed.total() + game.state.reserves[mover][kind]
    hired = game.state.hirelings.get(mover, 0) if kind == militia.kind else in_all
    placed[territory] += count
    if sum(n for name, n in placed.items() if _is_crowded(game, name)) > hired:
        raise Refusal(
            "militia",
            f"{territory} already held {militia.crowded_at} or more of {mover}'s units."
            + " Only those that it has bought may join them." * militia.buys,
        )
    newly_won = sum(n for name, n in placed.items() if not game.held_all_turn(name))
    for_neither = _is_crowded(game, territory) and not game.held_all_turn(territory)
    if newly_won > in_all - hired or for_neither:
        raise Refusal(
            "militia",
            f"Units that {mover} has bought go only into land that it has held since the turn "
            f"began, which {territory} is not.",
        )
    new = [game.create(territory, mover, kind) for _ in range(count)]
    game.turn.placements += tuple(Placement(unit.id, territory, ()) for unit in new)


def close(game: Game) -> None:
    """Where either would do, it is the recruits that count as placed."""
    state, mover, kind = game.state, game.mover, game.rules.militias[game.mover].kind
    unplaced = state.hirelings[mover] - sum(_is_crowded(game, at) for at in _placed(game, kind))
    state.hirelings = {**state.hirelings, mover: min(unplaced, state.reserves[mover].get(kind, 0))}


def _placed(game: Game, kind: str) -> Iterator[str]:
    """The territory of each new unit of a kind."""
    for one in game.turn.placements:
        yield from (one.space for unit in game.find(one.space, [one.unit]) if unit.kind == kind)


def _is_crowded(game: Game, territory: str) -> bool:
    new = {one.unit for one in game.turn.placements}
    old = sum(u.id not in new and not game.type_of(u).building for u in game.own_in(territory))
    return old >= game.rules.militias[game.mover].crowded_at
