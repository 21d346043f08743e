"""What the lines of a record's body are read as."""

from dataclasses import dataclass, field

from fieldpost.dice.renewal import Renewal
from fieldpost.dice.verifiable import Roll
from fieldpost.referee.notation.claims import Claim
from fieldpost.referee.notation.seals import Opened, Sealed
from fieldpost.referee.orders import Order
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal


@dataclass(frozen=True)
class TurnHeading:
    power: str
    round: int
    game: int | None = field(default=None, compare=False)
    """The game's number, if the heading gives one."""


@dataclass(frozen=True)
class Section:
    phase: Phase
    implied: bool = field(default=False, compare=False)
    """No heading says so, but what follows can be checked only once this phase has come."""
    part: str = field(default="", compare=False)
    """The heading, if it is not the phase's own."""
    after_battles: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Standing:
    power: str | None
    """None for the power whose turn it is."""
    order: StandingOrder


class Done:
    pass


class Pause:
    """The game stops here, with its phase still open."""


@dataclass(frozen=True)
class Bookmark:
    """A later correction goes back to just before this line."""

    line: int


@dataclass(frozen=True)
class TakeBack:
    number: int
    to: int
    """The first line that no longer counts."""


@dataclass(frozen=True)
class Reroll:
    number: int
    to: int
    order: Order
    """That line's. It counts until the round begins."""
    round: int


@dataclass(frozen=True)
class Edit:
    number: int
    changes: tuple[str, ...]


Correction = TakeBack | Reroll | Edit

Item = (
    Order
    | Standing
    | TurnHeading
    | Section
    | Done
    | Pause
    | Roll
    | Renewal
    | Sealed
    | Opened
    | Claim
    | Bookmark
    | Correction
    | Refusal
)
"""A line that cannot be read is an item too: an earlier one may turn out to be illegal first."""


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    item: Item
    notes: tuple[str, ...] = ()
    """What was taken for granted in reading it, such as the meaning of a misspelt name."""


@dataclass(frozen=True, slots=True)
class Note:
    """Something to tell a record's writer that is no reason to refuse it."""

    line: int
    message: str
