"""What the club needs of a game in play, whichever game it is.

A table is immutable: playing gives a new one. A *seat* is what a member plays, such as a power.
At a `Table` two sides take turns. At a `SimultaneousTable` all write their orders at once.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from fieldpost.dice.verifiable import Chain
from fieldpost.refusal import Refusal

MAX_SUBMISSION_CHARACTERS = 20_000


class Corrected(Struct, frozen=True):
    """What marks an entry as a correction."""

    number: int
    back_to: int = 0
    """The first of the entries before it that no longer count. None does, after an edit."""
    round: int = 0
    """For a re-roll. What that entry did before this round stands, as this entry's events."""
    remarks: int = 0
    """How many of the entry's last lines, sentences and events are the club's remarks."""


class Entry(Struct, frozen=True, omit_defaults=True):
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
    correction: Corrected | None = None

    def remarked(self, remarks: Sequence[str]) -> "Entry":
        """A correction with these remarks in place of any earlier. They are not signed."""
        assert self.correction, "only a correction has remarks"
        plain = ["".join(filter(str.isprintable, " ".join(one.split()))) for one in remarks]
        old = -self.correction.remarks or None
        return replace(
            self,
            lines=(*self.lines[:old], *(f"  # {remark}" for remark in plain)),
            report=(*self.report[:old], *plain),
            events=(*self.events[:old], *({"event": "Announced", "text": one} for one in plain)),
            correction=replace(self.correction, remarks=len(plain)),
        )


class _MayCorrect(Protocol):
    @property
    def correction(self) -> Corrected | None: ...


def undone(entries: Sequence[_MayCorrect], start: int = 1) -> set[int]:
    """The numbers that corrections have taken back, in a history's entries from `start` on."""
    gone, number = set[int](), start - 1 + len(entries)
    while number >= start:
        correction = entries[number - start].correction
        first = correction.back_to if correction and correction.back_to else number
        gone.update(range(first, number))
        number = first - 1
    return gone


class Correction(Struct, frozen=True):
    """Take back from a locked `entry` on, or re-roll from a `round` of it; or else an `edit`."""

    entry: int = 0
    round: int = 0
    edit: str = ""


class Point(Struct, frozen=True):
    """Where a correction can go back to: an order or, with a `round`, that round's first die."""

    entry: int
    round: int
    chapter: str
    words: str
    final: bool
    """The opponent has since finished a whole turn."""


class Difference(Struct, frozen=True):
    subject: str
    before: str
    after: str


class Note(Struct, frozen=True):
    """A remark on a line that refuses nothing: how a name was read, or a total that is off."""

    line: int
    message: str


class Fault(Struct, frozen=True):
    line: int
    kind: str
    rule: str
    message: str
    remedy: str = ""
    """What the club's rules on errors would make of it."""


class Review(Struct, frozen=True):
    """What a letter's orders come to, as far as that can be said without dice."""

    faults: tuple[Fault, ...]
    notes: tuple[Note, ...]
    reading: str
    """The orders that were understood, as we write them."""


class Faulty(Refusal):
    """A letter that was not played. As a refusal, it is its first fault."""

    def __init__(self, review: Review) -> None:
        first = review.faults[0]
        super().__init__(first.rule, first.message, line=first.line)
        self.review = review


class Remainder(Struct, frozen=True):
    """Orders of a seat's that have not been played. Only its holder may see them."""

    seat: str
    text: str
    stopped_by: str = ""
    """Why the first no longer fits. If empty, they wait for a defender and then go on."""


class Passage(Struct, frozen=True):
    """A piece of a letter: a paragraph, and lines that are set apart under it."""

    words: str
    lines: tuple[str, ...] = ()
    heading: str = ""


class Chart(Struct, frozen=True):
    """What `atlas.draw_png` needs."""

    board: str
    owners: dict[str, str | None]
    units: dict[str, dict[str, dict[str, int]]]
    damage: dict[str, int]
    caption: str
    annexes: dict[str, tuple[str, ...]] = {}


class Bulletin(Struct, frozen=True):
    """What a letter can tell the holder of some seats."""

    news: tuple[Passage, ...]
    asked: tuple[Passage, ...]
    """What they are to do now, with lines to copy."""
    position: tuple[Passage, ...]
    own_orders: tuple[str, ...]
    """Their standing orders, secret ones too."""
    chart: Chart
    turn_ended: bool
    interrupted: bool
    """Orders of theirs that were kept have stopped short."""


Timing = Literal["meant", "timeless", "stale"]
"""Of a reply to an old letter: meant for this position, good in any, or overtaken."""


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
    notes: tuple[Note, ...] = ()
    remainder: Remainder | None = None
    """Of the text just sent."""
    interrupted: Remainder | None = None
    """Of another seat's orders, which had waited for this answer and then no longer fitted."""
    extra_turns: tuple[str, ...] = ()
    """The seats that have finished the turn of a power with no seat of its own."""


@dataclass(frozen=True)
class Amendment:
    """A correction, worked out. Its entry is the last of the outcome's."""

    outcome: Outcome
    differences: tuple[Difference, ...]
    final: bool
    """It changes a position on which the opponent has finished a whole turn."""
    turns: Mapping[str, int]
    """By how many each seat's finished turns change."""

    @property
    def summary(self) -> str:
        """Its entry's first sentence, without the number that it has only once it is made."""
        return self.outcome.locked[-1].report[0].partition(": ")[2]


class Table(Hashable, Protocol):
    @property
    def step(self) -> int:
        """Rises with every change to the position, an undo included, and with no other."""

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
    def part(self) -> str:
        """Of a turn, as it is reported. When this changes, there is something to report."""

    @property
    def open_entries(self) -> tuple[Entry, ...]:
        """Entries that follow the locked ones and may yet be undone."""

    def play(self, seats: Collection[str], text: str, chain: Chain) -> Outcome:
        """Play typed orders for someone who holds `seats`. A `Refusal` means nothing changed."""

    def play_ahead(self, seats: Collection[str], text: str) -> Outcome | None:
        """What `play` would give or raise, or None if that takes dice or could not be undone."""

    def review(self, seats: Collection[str], text: str, *, typed: bool = False) -> Review:
        """Try a letter, or `typed` orders as `play` takes them.

        Nothing changes, and no die or secret of the game has a part in it.
        """

    def post(self, seats: Collection[str], text: str, chain: Chain) -> Outcome:
        """Play a letter, or raise `Faulty` if its review finds a fault.

        Unlike typed orders, a letter may give again a part of the turn that was already sent.
        """

    def timing(self, seats: Collection[str], text: str, since: Sequence[Entry]) -> Timing:
        """Judge a letter whose writer may not know of the entries `since`."""

    def bulletin(
        self,
        seats: Collection[str],
        told: Sequence[Entry],
        untold: Sequence[Entry],
        *,
        over: bool,
        start: int,
    ) -> Bulletin:
        """Report the locked entries `untold` and the open ones. `told` lead up to them.

        `start` is the number of the first entry given.
        """

    def would_resign(self, text: str) -> bool:
        """Whether the text holds a resignation. Nothing is played to find out."""

    def has_been_fought(self, locked: Iterable[Entry]) -> bool:
        """Whether enough has happened that a player who vanishes now has lost."""

    def undo(self, seats: Collection[str], number: int) -> Outcome:
        """Take back one of the submissions that the view lists as open to undo."""

    def points(self, locked: Sequence[Entry]) -> list[Point]:
        """Where a correction can go back to, the earliest first."""

    @property
    def may_be_edited(self) -> bool: ...

    def correct(self, locked: Sequence[Entry], correction: Correction) -> Amendment:
        """It rolls nothing, so it also serves as a preview. Once it is kept, call `resume`."""

    def resume(self, chain: Chain) -> Outcome:
        """Go on after a correction until somebody must decide. A re-roll gets its dice here."""

    def renew(self, chain: Chain, step: int) -> Outcome:
        """Announce that all further dice come from this chain, and go on from a higher step."""

    def view(self, seats: Collection[str]) -> Struct:
        """All that the holder of `seats` may see and do. A spectator holds none."""

    def last_view(self, seats: Collection[str], winner: str | None) -> Struct:
        """The view of a game that is over, at the table or by the club's word. It asks nothing."""

    def offers(self, seats: Collection[str], units: Sequence[int]) -> Struct:
        """Where the chosen units may go together, with the orders that take them there."""

    def standing_choices(self, seats: Collection[str], space: str) -> Struct:
        """The secret orders that the holder of `seats` could give for a space, or everywhere."""

    def record(self, locked: Sequence[Entry], *, over: bool = False) -> str:
        """The whole game as a record that replays to this position. Its end opens all secrets."""

    def snapshot(self) -> bytes:
        """Versioned JSON, secrets included, from which `load_table` goes on."""
