"""What comes of a game between computer players."""

from collections.abc import Mapping
from dataclasses import dataclass

from fieldpost.bot import Level


@dataclass(frozen=True)
class Played:
    players: Mapping[str, Level]
    """Sides or seats."""
    winners: tuple[str, ...]
    """Empty if it was stopped."""
    rounds: int
    record: str


class Stalled(Exception):
    """A game in which orders are accepted and lead nowhere."""
