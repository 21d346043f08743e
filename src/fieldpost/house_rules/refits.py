"""Units that become another kind where they stand."""

from collections import Counter
from collections.abc import Sequence

from fieldpost.referee.events import Refitted
from fieldpost.referee.game import Game
from fieldpost.referee.house.rule import HouseRule
from fieldpost.referee.units import Unit, army_of


def where_to_refit(game: Game, kind: str) -> Counter[str]:
    """How many of the mover's units of a kind each space has."""
    return Counter(space for space, unit in game.own_units() if _is_ready(game, unit, kind))


def to_refit(game: Game, rule: HouseRule, count: int, kind: str, space: str) -> list[Unit]:
    units = [unit for unit in game.units_in(space) if _is_ready(game, unit, kind)]
    if len(units) < count:
        raise rule.refusal(f"{game.mover} has {len(units)} {kind} to change in {space}.")
    return units[:count]


def refit(game: Game, units: Sequence[Unit], space: str, kind: str) -> None:
    game.alter(space, units, kind=kind)
    game.tell(Refitted(units[0].power, space, army_of(units), {kind: len(units)}))


def _is_ready(game: Game, unit: Unit, kind: str) -> bool:
    return unit.power == game.mover and unit.kind == kind
