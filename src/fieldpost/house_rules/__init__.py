"""The house rules that come with Fieldpost, one to a module, and what a new one is written with.

docs/writing-rules.md is the guide.
"""

from collections.abc import Iterator
from importlib import import_module

from fieldpost.referee.game import Game
from fieldpost.referee.house.lines import (
    COMBAT,
    COMBAT_MOVEMENT,
    DECLARE,
    NONCOMBAT,
    PLACING,
    PURCHASES,
    RESEARCH,
)
from fieldpost.referee.house.memory import Memory
from fieldpost.referee.house.rule import HouseRule
from fieldpost.referee.points import battle, economy, movement, page, turn

__all__ = [
    "COMBAT",
    "COMBAT_MOVEMENT",
    "DECLARE",
    "NONCOMBAT",
    "PLACING",
    "PURCHASES",
    "RESEARCH",
    "Game",
    "HouseRule",
    "Memory",
    "battle",
    "economy",
    "movement",
    "page",
    "turn",
]

_GROUPS = ("bidding", "standalone", "technology", "advantages", "china", "italy")


def built_in() -> Iterator[HouseRule]:
    """In the order in which they are applied, which settles the order of their dice."""
    for group in _GROUPS:
        for module in import_module(f"{__name__}.{group}").MODULES:
            yield import_module(f"{__name__}.{group}.{module}").RULE
