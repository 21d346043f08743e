"""What a line of orders can say, and what became of it. Fields are named by their codes."""

from typing import Literal

from msgspec import Struct

from fieldpost.allied.pieces import Resource


class Order(Struct, frozen=True, tag_field="order", tag=True, kw_only=True):
    count: int = 1
    """A repeated order is that many single ones."""


class Move(Order, frozen=True):
    unit: str
    route: tuple[str, ...]
    manned: bool = False
    helping: str | None = None


class Bombard(Order, frozen=True):
    unit: str
    start: str
    target: str


class Create(Order, frozen=True):
    """Produce a unit, train a civilian or construct a building."""

    thing: str
    province: str
    sea: str = ""


class Demolish(Order, frozen=True):
    building: str
    province: str


class Retrain(Order, frozen=True):
    into: str
    province: str


class Trade(Order, frozen=True):
    amount: int
    resource: Resource
    to: str | None
    """A player, or none for the Trade Center."""


class Defend(Order, frozen=True):
    province: str


class Play(Order, frozen=True):
    card: str
    arguments: tuple[str, ...] = ()
    """One for each that the card declares, and empty if it was left out."""


class Give(Order, frozen=True):
    card: str
    to: str


class Discard(Order, frozen=True):
    card: str


class Lose(Order, frozen=True):
    thing: str
    field: str


class Capital(Order, frozen=True):
    province: str


class BonusFleet(Order, frozen=True):
    sea: str


class PlaceArmy(Order, frozen=True):
    """The army that War Propaganda brings."""

    province: str


class Line(Struct, frozen=True):
    """A line as it was read. With neither an order nor a fault, it is a comment."""

    number: int
    text: str
    order: Order | None = None
    fault: str = ""
    """Why it is rejected, and what would work."""


Status = Literal["done", "partly done", "annulled", "dropped", "rejected"]


class Outcome(Struct, frozen=True):
    """What became of a line. An attack that was made is done, however the battle went."""

    player: str
    line: int
    text: str
    status: Status
    reason: str = ""
    done: int = 0
    """How many of its single orders were carried out."""
    count: int = 1
    actions: int = 0
    industry: int = 0
