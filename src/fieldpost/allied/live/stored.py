"""The opening of a round, as it is stored."""

import msgspec
from msgspec import Struct

from fieldpost.allied.events import AnyEvent
from fieldpost.allied.orders import Outcome
from fieldpost.allied.state import State
from fieldpost.dice.verifiable import Terms

VERSION = 1


class Arrow(Struct, frozen=True):
    seat: str
    kind: str
    """move, attack, help, board, retreat or bombard."""
    unit: str
    route: tuple[str, ...]
    count: int
    failed: bool = False
    """Annulled, dropped or beaten back."""


class Stored(Struct, frozen=True):
    version: int
    terms: Terms
    state: State
    seal: str
    """Of the state before this round's opening."""
    events: tuple[AnyEvent, ...]
    """Of the deal or the round before, and of this one's opening. Some are secret."""
    outcomes: tuple[Outcome, ...] = ()
    """Each is its player's secret."""
    arrows: tuple[Arrow, ...] = ()
    record: tuple[str, ...] = ()
    """The round before, with all its secrets."""
    eliminated_in: dict[str, int] = {}
    chain_ends: tuple[str, ...] = ()
    """Of all renewals so far."""
    renewed_before_deal: int = 0
    """How many of them came while the game was waiting for its players."""

    @property
    def round(self) -> int:
        return self.state.round + self.state.over


class _Version(Struct):
    version: int


def load(snapshot: bytes) -> Stored:
    if (version := msgspec.json.decode(snapshot, type=_Version).version) > VERSION:
        raise ValueError(f"This game is stored in format {version}. Upgrade Fieldpost to open it.")
    return msgspec.json.decode(snapshot, type=Stored)
