"""What the club needs of a game in play, whichever game it is.

A table is immutable: playing gives a new one. A *seat* is what a member plays, such as a power.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from msgspec import Struct

from fieldpost.dice.verifiable import Chain
from fieldpost.refusal import Refusal

MAX_SUBMISSION_CHARACTERS = 20_000


class Entry(Struct, frozen=True):
    """One order and what came of it. Entries are public: they never hold a secret."""

    seat: str
    chapter: str
    """Where it belongs in the history, such as "Germany turn 2"."""
    section: str
    lines: tuple[str, ...]
    """What it adds to the record: headings, the order, and its roll if it had one."""
    report: tuple[str, ...]
    """What happened, in sentences."""
    events: tuple[dict[str, Any], ...]


@dataclass(frozen=True)
class Outcome:
    table: "Table"
    locked: tuple[Entry, ...] = ()
    """Entries that can no longer be undone, to be added to the game's history."""
    refusal: Refusal | None = None
    """Why the text was played only in part: a line failed after dice had been rolled."""
    finished_turns: tuple[str, ...] = ()
    """The seats whose turns these orders brought to their end."""
    resigned: bool = False


class Table(Protocol):
    @property
    def step(self) -> int:
        """Rises with every change that others may see, an undo included, and with no other."""

    @property
    def sides(self) -> Mapping[str, tuple[str, ...]]:
        """Each side's seats."""

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The seats that must decide next; none once the game is over."""

    @property
    def winner(self) -> str | None: ...

    @property
    def status(self) -> str:
        """A few words for a list of games, such as "Round 2, Germany: purchases"."""

    @property
    def open_entries(self) -> tuple[Entry, ...]:
        """Entries that follow the locked ones and may yet be undone."""

    def play(self, seats: Collection[str], text: str, chain: Chain) -> Outcome:
        """Play typed orders for someone who holds `seats`. A `Refusal` means nothing changed."""

    def would_resign(self, text: str) -> bool:
        """Whether the text holds a resignation. Nothing is played to find out."""

    def has_been_fought(self, locked: Iterable[Entry]) -> bool:
        """Whether enough has happened that a player who vanishes now has lost."""

    def undo(self, seats: Collection[str], number: int) -> Outcome:
        """Take back one of the submissions that the view lists as open to undo."""

    def view(self, seats: Collection[str]) -> Struct:
        """All that the holder of `seats` may see and do. A spectator holds none."""

    def last_view(self, seats: Collection[str], winner: str | None) -> Struct:
        """The view of a game that is over, at the table or by the club's word. It asks nothing."""

    def offers(self, seats: Collection[str], units: Sequence[int]) -> Struct:
        """Where the chosen units may go together, with the orders that take them there."""

    def standing_choices(self, seats: Collection[str], space: str) -> Struct:
        """The secret orders that the holder of `seats` could give for a space."""

    def record(self, locked: Sequence[Entry]) -> str:
        """The whole game as a record that replays to this position."""

    def snapshot(self) -> bytes:
        """Versioned JSON, secrets included, from which `load_table` goes on."""
