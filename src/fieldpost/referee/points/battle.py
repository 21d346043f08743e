"""Points in a battle."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from fieldpost.referee.points import Point

if TYPE_CHECKING:
    from fieldpost.dice import Hand
    from fieldpost.referee.game import Game
    from fieldpost.referee.state import Battle
    from fieldpost.referee.units import Unit

combat_values: Point[Callable[[Game, Battle, Hand], Mapping[int, int]]] = Point(
    "`(game, battle, hand)`: by unit id, values that replace a side's own in this round. Such a "
    "unit rolls one die, and takes no support."
)
combat_bonuses: Point[Callable[[Game, Battle, Hand], Mapping[int, int]]] = Point(
    "`(game, battle, hand)`: by unit id, what is then added. No bonus lifts a value above 5."
)
air_duels: Point[Callable[[Game, Battle], bool]] = Point(
    "`(game, battle)`: True if in this round aircraft's hits fall on aircraft first."
)
dice_fall: Point[Callable[[Game, Battle, Hand, Mapping[int, Sequence[int]]], None]] = Point(
    "`(game, battle, hand, faces)`: a side's main volley is rolled. `faces` has each unit's dice "
    "by its id; under low luck it has none."
)
stand_fast: Point[Callable[[Game, Battle], Collection[int]]] = Point(
    "`(game, battle)`: the ids of attackers that may not retreat."
)
attackers_retreat: Point[Callable[[Game, Battle], None]] = Point(
    "`(game, battle)`: after a round, it takes the place of the attacker's choice to retreat."
)
battle_ends: Point[Callable[[Game, Battle], None]] = Point(
    "`(game, battle)`: it has been fought, and any ground that it won has been taken."
)
conqueror: Point[Callable[[Game, str, str], str]] = Point(
    "`(game, space, owner)`: who gets a space that the mover takes, given who otherwise would."
)
captor: Point[Callable[[Game, str, Sequence[Unit]], str | None]] = Point(
    "`(game, space, units)`: the power that these units take a space for. The first answer holds."
)
may_bombard: Point[Callable[[Game, Unit, str], bool]] = Point(
    "`(game, ship, territory)`: False if a ship under the mover's orders may not shell that coast."
)
keeps: Point[Callable[[Game, str], bool]] = Point(
    "`(game, territory)`: whether its holder keeps it even when its first owner's capital is freed."
)

IN_A_ROUND: tuple[Point[Any], ...] = (
    combat_values,
    combat_bonuses,
    air_duels,
    dice_fall,
    attackers_retreat,
)
"""Those that can change who wins a battle that is fought to its end."""
