"""Events: what orders caused. History is shown from them, so stored ones must stay readable."""

from typing import Literal

from msgspec import Struct

from fieldpost.dice import Hand
from fieldpost.referee.units import Army, Forces

Manner = Literal["move", "board", "land", "raid", "escort", "drop", "divert", "withdraw", "assist"]


class _Event(Struct, frozen=True, tag_field="event", tag=True):
    pass


class TurnBegan(_Event, frozen=True):
    power: str
    round: int


class Kept(_Event, frozen=True):
    power: str
    cash: int


class Researched(_Event, frozen=True):
    power: str
    technology: str
    """Empty where a breakthrough is then rolled on a chart."""
    faces: list[int]
    found: bool
    cost: int


class Discovered(_Event, frozen=True):
    power: str
    technology: str
    faces: list[int]


class Paid(_Event, frozen=True):
    """Any other cash that came in or, if it is negative, went out."""

    power: str
    cash: int
    reason: str


class Converted(_Event, frozen=True):
    power: str
    forces: Forces
    space: str


class Refitted(_Event, frozen=True):
    """Units have become another kind."""

    power: str
    space: str
    before: Army
    after: Army


class Announced(_Event, frozen=True):
    """A decision that changes nothing on the board yet."""

    text: str


class Declined(_Event, frozen=True):
    """A declaration has lapsed for want of an ally's leave, so orders that follow it must wait."""

    rule: str
    text: str


class Bought(_Event, frozen=True):
    power: str
    army: Army
    cost: int


class Moved(_Event, frozen=True):
    power: str
    army: Army
    route: tuple[str, ...]
    how: Manner = "move"
    ally: bool = False
    """They are not the mover's own, but move by its orders."""


class RocketAimed(_Event, frozen=True):
    power: str
    origin: str
    target: str


class BattleBegan(_Event, frozen=True):
    space: str
    attackers: Forces
    defenders: Forces


class Shots(Struct, frozen=True):
    """The dice of one kind of unit at one value."""

    kind: str
    """Empty under low luck, where a volley's values are pooled."""
    count: int
    value: int
    faces: list[int]
    hits: int
    """Under low luck it includes the hits that needed no die."""


class Fired(_Event, frozen=True):
    space: str
    round: int
    """0 outside a battle."""
    hand: Hand
    volley: Literal["gun", "bombardment", "submarines", "surprise", "main"]
    shots: list[Shots]
    hits: int


class Damaged(_Event, frozen=True):
    space: str
    forces: Forces


class Lost(_Event, frozen=True):
    space: str
    forces: Forces
    cause: Literal[
        "battle", "gun", "cargo", "no-landing", "defenceless", "demolished", "surrendered"
    ]


class Retreated(_Event, frozen=True):
    space: str
    power: str
    army: Army
    to: str | None
    """None when only aircraft break off."""


class Submerged(_Event, frozen=True):
    space: str
    power: str
    count: int


class BattleEnded(_Event, frozen=True):
    space: str
    rounds: int
    attackers: Forces
    defenders: Forces


class Bombed(_Event, frozen=True):
    space: str
    victim: str
    by: Literal["raid", "rocket"]
    faces: list[int]
    cash: int
    damage: int


class Captured(_Event, frozen=True):
    space: str
    by: str
    owner: str


class Returned(_Event, frozen=True):
    space: str
    owner: str


class Plundered(_Event, frozen=True):
    power: str
    victim: str
    cash: int


class Placed(_Event, frozen=True):
    power: str
    army: Army
    space: str


class Forfeited(_Event, frozen=True):
    """Units bought and never placed."""

    power: str
    army: Army


class Collected(_Event, frozen=True):
    power: str
    income: int
    cash: int


class Won(_Event, frozen=True):
    side: str
    reason: str


Event = (
    TurnBegan
    | Kept
    | Researched
    | Discovered
    | Paid
    | Converted
    | Refitted
    | Announced
    | Declined
    | Bought
    | Moved
    | RocketAimed
    | BattleBegan
    | Fired
    | Damaged
    | Lost
    | Retreated
    | Submerged
    | BattleEnded
    | Bombed
    | Captured
    | Returned
    | Plundered
    | Placed
    | Forfeited
    | Collected
    | Won
)
