"""Points in movement."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from fieldpost.referee.points import Point

if TYPE_CHECKING:
    from fieldpost.referee.game import Game
    from fieldpost.referee.orders import Move
    from fieldpost.referee.units import Unit, UnitType
    from fieldpost.refusal import Refusal

entry_veto: Point[Callable[[Game, UnitType, str, str], Refusal | None]] = Point(
    "`(game, traits, here, there)`: why the mover's units of a type may not cross a border."
)
closed_skies: Point[Callable[[Game], Iterable[str]]] = Point(
    "`(game)`: spaces that the mover's aircraft and rockets go round, unless bound for them."
)
moved: Point[Callable[[Game, Move, list[Unit]], None]] = Point(
    "`(game, move, units)`: an order has moved these units. A `Refusal` raised here undoes it."
)
combat_faults: Point[Callable[[Game], Iterable[Refusal]]] = Point(
    "`(game)`: what else keeps combat movement from closing, each with the step that it blames."
)
no_fly: Point[Callable[[Game], Iterable[str]]] = Point(
    "`(game)`: spaces that the mover's aircraft go round, not rockets. An `entry_veto` says why."
)
stay_veto: Point[Callable[[Game, str, UnitType, str], Refusal | None]] = Point(
    "`(game, power, traits, space)`: why a unit may not end a move, retreat, land or be put there."
)
loading_veto: Point[Callable[[Game, Unit], Refusal | None]] = Point(
    "`(game, ship)`: why a transport takes on no cargo."
)
crowding: Point[Callable[[Game], Iterable[Refusal]]] = Point(
    "`(game)`: moves that cannot all stand, in either phase, each with the step that it blames."
)
bombing_target: Point[Callable[[Game, str], str | None]] = Point(
    "`(game, zone)`: what bombers may be sent to raid at sea. They fight no battle there."
)
