"""Events: what orders caused. History is shown from them, so stored ones must stay readable."""

from typing import Literal

from msgspec import Struct

from fieldpost.dice import Hand
from fieldpost.referee.units import Army, Forces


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
    faces: list[int]
    found: bool


class Bought(_Event, frozen=True):
    power: str
    army: Army
    cost: int


class Moved(_Event, frozen=True):
    power: str
    army: Army
    route: tuple[str, ...]
    how: Literal["move", "board", "land", "raid", "divert"] = "move"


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
    volley: Literal["gun", "bombardment", "submarines", "main"]
    shots: list[Shots]
    hits: int


class Damaged(_Event, frozen=True):
    space: str
    forces: Forces


class Lost(_Event, frozen=True):
    space: str
    forces: Forces
    cause: Literal["battle", "gun", "cargo", "no-landing"]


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
    cities: int | None
    """None if the other side resigned."""


Event = (
    TurnBegan
    | Kept
    | Researched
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
