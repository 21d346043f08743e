"""What a player says about a turn besides its orders, such as its totals."""

from abc import ABC, abstractmethod

from fieldpost.referee.game import Game


class Claim(ABC):
    """It changes nothing, and a wrong one refuses nothing: it is only pointed out."""

    @abstractmethod
    def mismatch(self, game: Game) -> str | None:
        """How the game differs from it, once the lines above it have been played."""
