"""A live game as it is stored."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct, field

from fieldpost.dice.verifiable import EMPTY_DIGEST, Terms
from fieldpost.referee.covert import Secret
from fieldpost.referee.orders import Order
from fieldpost.referee.standing import StandingOrders
from fieldpost.referee.state import State
from fieldpost.tables import Entry

VERSION = 1


class Submission(Struct, frozen=True):
    """Orders that were sent together, and are undone together."""

    number: int
    seat: str
    orders: tuple[Order, ...]
    """As they were given: the referee may yet pick other units for them."""
    entries: tuple[Entry, ...]
    """One for each order."""


def entries_of(submissions: Iterable[Submission]) -> list[Entry]:
    """Those that add something to the record or the history."""
    return [entry for one in submissions for entry in one.entries if entry.lines or entry.events]


class Seal(Struct, frozen=True, omit_defaults=True):
    """A secret order whose digest is in the record, and that has not been opened."""

    number: int
    salt: str
    text: str
    used: bool = False


class Waiting(Struct, frozen=True, omit_defaults=True):
    """The rest of an attacker's turn. It is as secret as a standing order."""

    seats: tuple[str, ...]
    text: str
    stopped_by: str = ""
    """Why it could not go on by itself once the defender had answered."""


class Stored(Struct, frozen=True):
    version: int
    edition: str
    options: tuple[str, ...]
    terms: Terms
    state: State
    step: int = 0
    rolls: int = 0
    digest: str = EMPTY_DIGEST.hex()
    """Of the record up to the last locked entry."""
    checkpoint: State | None = None
    """The state before the open submissions, if there are any."""
    submissions: tuple[Submission, ...] = ()
    standing: StandingOrders = field(default_factory=dict)
    sealed: int = 0
    """How many seals the record has had."""
    sealed_this_turn: dict[str, int] = field(default_factory=dict)
    seals: tuple[Seal, ...] = ()
    waiting: Waiting | None = None
    secrets: tuple[Secret, ...] = ()
    """Those that are spent or undone too, since a take-back can bring one's cover back."""
    die_keys: dict[str, str] = field(default_factory=dict)
    """By power, the digest of its key for secret dice, as the head has it."""
    renewals: int = 0
    renewed_after: int = 0
    """How many of the rolls were made with earlier chains."""


class _Version(Struct):
    version: int


def load(snapshot: bytes) -> Stored:
    version = msgspec.json.decode(snapshot, type=_Version).version
    if version > VERSION:
        raise ValueError(
            f"This game is stored in format {version}, and this Fieldpost reads up to {VERSION}. "
            "Upgrade it."
        )
    return msgspec.json.decode(snapshot, type=Stored)
