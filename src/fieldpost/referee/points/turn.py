"""Points in the course of a game and of a turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from fieldpost.referee.points import Point

if TYPE_CHECKING:
    from fieldpost.referee.game import Game
    from fieldpost.referee.orders import Order
    from fieldpost.referee.state import Phase
    from fieldpost.refusal import Refusal

set_up: Point[Callable[[Game, bool], None]] = Point(
    "`(game, empty)`: change the opening position, before a record's head does."
)
head_is_read: Point[Callable[[Game, Sequence[str]], None]] = Point(
    "`(game, lines)`: a record's head has set its position. These lines of it can name powers."
)
play_begins: Point[Callable[[Game], None]] = Point(
    "`(game)`: the head has been read, and the first turn comes next. No dice."
)
sits_out: Point[Callable[[Game, str], bool]] = Point(
    "`(game, power)`: whether its place in the turn order is passed over."
)
turn_begins: Point[Callable[[Game], None]] = Point(
    "`(game)`: the mover's heading has been read, before any of its orders."
)
phase_closes: Point[Callable[[Game, Phase], None]] = Point(
    "`(game, phase)`: a phase has passed its closing checks, and the edition has closed it."
)
attacks_declared: Point[Callable[[Game], None]] = Point(
    "`(game)`: the mover's attacks stand in `game.turn.attacks`, and no die has been rolled."
)
order_done: Point[Callable[[Game], None]] = Point(
    "`(game)`: any order has been carried out, and `game.events` tells what it caused."
)
order_veto: Point[Callable[[Game, Order], Refusal | None]] = Point(
    "`(game, order)`: why an order may not be given."
)
hoped_for: Point[Callable[[Game], Iterable[str]]] = Point(
    "`(game)`: technologies that luck could bring as research closes. A letter may count on them."
)
