"""How a rule's step or plug bears on a battle. The odds are exact only where that is known.

One that does not say is taken to change every battle, in ways that only fighting it can show.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from fieldpost.referee.game import Game
from fieldpost.referee.state import Battle

Function = TypeVar("Function", bound=Callable[..., Any])
Where = Callable[[Game, Battle], bool]

Bearing = Literal["asks", "steady", "varies"]
"""It only puts a question, and a pass changes nothing; it gives values that hold in all rounds,
whoever falls; or anything else."""

_DECLARED: dict[Callable[..., Any], tuple[Where, Bearing]] = {}


def touches(where: Where, how: Bearing = "varies") -> Callable[[Function], Function]:
    """If `where(game, battle)` is false, the function leaves the rest of that battle alone."""

    def declare(function: Function) -> Function:
        _DECLARED[function] = where, how
        return function

    return declare


def declared(function: Callable[..., Any]) -> Bearing | None:
    """How it bears on the battles that it touches, if it has said."""
    return _DECLARED[function][1] if function in _DECLARED else None


def bearing_of(function: Callable[..., Any], game: Game, battle: Battle) -> Bearing | None:
    if function not in _DECLARED:
        return "varies"
    where, how = _DECLARED[function]
    return how if where(game, battle) else None
