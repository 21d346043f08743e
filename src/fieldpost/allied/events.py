"""What happened, as plain data. `telling` puts it into words.

Where a player may be none, that means the neutral armies.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from fieldpost.allied.orders import Outcome
from fieldpost.allied.pieces import Resource
from fieldpost.allied.state import State


class Event(Struct, frozen=True, tag_field="event", tag=True, kw_only=True, omit_defaults=True):
    step: str = ""
    """The part of the round, as a heading for its report."""
    seen_by: tuple[str, ...] | None = None
    """The only players who may see it. With none, it is public."""


class Dealt(Event, frozen=True):
    player: str | None
    provinces: tuple[str, ...]


class Revealed(Event, frozen=True):
    """The round's event card."""

    card: str


class Drew(Event, frozen=True):
    player: str
    card: str


class Renewed(Event, frozen=True):
    """A restored club has replaced the seed."""

    number: int


class Reshuffled(Event, frozen=True):
    cards: int


class CapitalChosen(Event, frozen=True):
    player: str
    province: str


class Budget(Event, frozen=True):
    player: str
    actions: int
    """With what cards gave or took."""
    spent: int


class Shielded(Event, frozen=True):
    player: str
    card: str
    user: str
    field: str = ""


class CardActed(Event, frozen=True):
    """A negative card is turned up."""

    card: str
    user: str
    target: str
    field: str = ""
    effective: bool = True


class Escalated(Event, frozen=True):
    level: int
    cause: str


class Earned(Event, frozen=True):
    player: str
    industry: int
    nutrition: int
    cause: str = ""
    """A card or bonus. The amounts are negative where it takes away."""


class Sent(Event, frozen=True):
    player: str
    to: str
    amount: int
    resource: Resource


class Gained(Event, frozen=True):
    """Units, civilians or buildings."""

    player: str | None
    thing: str
    field: str
    count: int = 1
    cause: str = ""


class Lost(Event, frozen=True):
    """Outside a battle."""

    player: str | None
    thing: str
    field: str
    count: int = 1
    cause: str = ""


class Fed(Event, frozen=True):
    player: str
    need: int
    nutrition: int
    was_marked: bool


class Moved(Event, frozen=True):
    """An arrow on the map."""

    player: str
    unit: str
    route: tuple[str, ...]
    count: int
    kind: Literal["move", "attack", "help", "board", "retreat"]
    helping: str | None = None


class Unhelped(Event, frozen=True):
    """Helpers came for a player who leads no side in the field."""

    player: str
    helping: str
    field: str


class Force(Struct, frozen=True):
    """One player's units on a side."""

    player: str | None
    units: int
    lost: int = 0
    cargo_lost: int = 0


class Boost(Struct, frozen=True):
    name: str
    strength: int


class Side(Struct, frozen=True):
    leader: str | None
    defending: bool
    forces: tuple[Force, ...]
    boosts: tuple[Boost, ...]
    strength: int


class Battle(Event, frozen=True):
    fields: tuple[str, ...]
    """One, or for a Borderland Battle the two whose border it was fought on."""
    unit: str
    sides: tuple[Side, ...]
    winner: int | None
    """Its place among the sides. A tie has none."""
    saved_by: str = ""
    """A card that spared the winner a loss."""


class Fired(Event, frozen=True):
    """An arrow on the map."""

    player: str
    unit: str
    start: str
    target: str
    count: int


class Bombarded(Event, frozen=True):
    province: str
    shots: int
    walled: int
    stopped: int
    """By the armies that stood there."""


class Conquered(Event, frozen=True):
    player: str
    province: str
    former: str | None


class CardLaid(Event, frozen=True):
    card: str
    user: str
    target: str
    field: str = ""


class CardPassed(Event, frozen=True):
    card: str
    giver: str
    taker: str
    stolen: bool = False


class HandShown(Event, frozen=True):
    player: str
    cards: tuple[str, ...]
    cause: str


class Eliminated(Event, frozen=True):
    player: str


class Reckoned(Event, frozen=True):
    number: int
    scored: dict[str, int]
    points: dict[str, int]


class Ended(Event, frozen=True):
    winners: tuple[str, ...]
    by: Literal["provinces", "survival", "points", "agreement"]


class Ordered(Event, frozen=True):
    """A line with its outcome. A public one never names a card that is still secret."""

    outcome: Outcome


AnyEvent = (
    Dealt
    | Revealed
    | Drew
    | Reshuffled
    | Renewed
    | CapitalChosen
    | Budget
    | Shielded
    | CardActed
    | Escalated
    | Earned
    | Sent
    | Gained
    | Lost
    | Fed
    | Moved
    | Unhelped
    | Battle
    | Fired
    | Bombarded
    | Conquered
    | CardLaid
    | CardPassed
    | HandShown
    | Eliminated
    | Reckoned
    | Ended
    | Ordered
)
"""The type to decode a stored event with."""


class Step(Struct, frozen=True):
    """A new state, and what brought it about."""

    state: State
    events: tuple[Event, ...]
    outcomes: tuple[Outcome, ...] = ()
    """Of every line, with its secrets. Each player may see only their own."""


def visible(events: Iterable[Event], viewer: str | None) -> list[Event]:
    """What a player may see or, with none, what anyone may."""
    return [event for event in events if event.seen_by is None or viewer in event.seen_by]
