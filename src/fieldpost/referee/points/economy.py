"""Points in buying, placing and collecting."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from fieldpost.referee.points import Point

if TYPE_CHECKING:
    from fieldpost.referee.game import Game


class Takings(NamedTuple):
    """One entry of a power's income beside its territories. A loss is negative."""

    reason: str
    """It follows "for", as in "gets 2 IPCs for aid from Spain"."""
    cash: int = 0
    settle: Callable[[Game, int], int] | None = None
    """For one that rolls or remembers: given what has been collected so far, it gives the cash."""
    estimate: str = ""
    """What to show beforehand for such an entry, as in "1 to 6"."""
    last: bool = False
    """It comes after all the others, as a debt does."""


class Discount(NamedTuple):
    cash: int
    on: Mapping[str, int]
    """It is given once a turn, for so many units of any one of these kinds."""


pays: Point[Callable[[Game, str], bool]] = Point(
    "`(game, space)`: False if a space pays its owner nothing."
)
takings: Point[Callable[[Game, str], Iterable[Takings]]] = Point(
    "`(game, power)`: further entries of its next income. It must change nothing."
)
unit_price: Point[Callable[[Game, str, int], int]] = Point(
    "`(game, kind, price)`: what the mover pays for one unit in this turn."
)
discount: Point[Callable[[Game], Discount | None]] = Point(
    "`(game)`: a saving on the whole of the mover's purchases in this turn."
)
most_for_sale: Point[Callable[[Game, str], int | None]] = Point(
    "`(game, kind)`: how many the mover may buy in the whole of this turn; None for no limit."
)
