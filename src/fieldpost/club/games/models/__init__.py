"""A game's rows.

Secrets live in `DiceChain`, `Renewal`, `Snapshot`, `Submission`, `Bid` and `Draw`.
"""

from fieldpost.club.games.models.game import DiceChain, Game, Side
from fieldpost.club.games.models.players import Bid, Dispute, Draw, Move, Player, Seat
from fieldpost.club.games.models.renewal import Renewal
from fieldpost.club.games.models.table import KEY_LENGTH, LogEntry, Snapshot, Submission

__all__ = [
    "KEY_LENGTH",
    "Bid",
    "DiceChain",
    "Dispute",
    "Draw",
    "Game",
    "LogEntry",
    "Move",
    "Player",
    "Renewal",
    "Seat",
    "Side",
    "Snapshot",
    "Submission",
]
