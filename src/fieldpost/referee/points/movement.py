"""Points in movement."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from fieldpost.referee.points import Point

if TYPE_CHECKING:
    from fieldpost.referee.game import Game
    from fieldpost.referee.units import UnitType
    from fieldpost.refusal import Refusal

entry_veto: Point[Callable[[Game, UnitType, str, str], Refusal | None]] = Point(
    "`(game, traits, here, there)`: why the mover's units of a type may not cross a border."
)
closed_skies: Point[Callable[[Game], Iterable[str]]] = Point(
    "`(game)`: spaces that the mover's aircraft and rockets go round, unless bound for them."
)
