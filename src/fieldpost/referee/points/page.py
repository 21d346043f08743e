"""Points in what players are shown. What they give is public."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from fieldpost.referee.points import Point

if TYPE_CHECKING:
    from fieldpost.referee.game import Game


class Marker(Struct, frozen=True):
    space: str
    sign: str
    """Which sign the map draws. For one that it does not know, it draws a plain token."""
    text: str
    power: str | None = None
    """Whose colour it has."""
    figure: str = ""
    """A number or letter on it."""


markers: Point[Callable[[Game], Iterable[Marker]]] = Point("`(game)`: signs on the map.")
status: Point[Callable[[Game], Iterable[str]]] = Point(
    "`(game)`: how a rule stands, in sentences, such as what is left of a fund."
)
