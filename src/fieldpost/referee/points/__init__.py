"""The named points at which a house rule changes the game. docs/rules/points.md lists them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from fieldpost.referee.game import Game

Plug = TypeVar("Plug")


class Point(Generic[Plug]):
    """The referee calls `point(game)` for the functions that the rules in force have plugged in."""

    __slots__ = ("doc",)

    def __init__(self, doc: str) -> None:
        self.doc = doc

    def __call__(self, game: Game) -> tuple[Plug, ...]:
        return game.rules.plugs.get(self, ())
