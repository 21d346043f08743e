"""A live game as it is stored."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct, field

from fieldpost.dice.verifiable import EMPTY_DIGEST, Terms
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
