"""What describes an effect card."""

from typing import Literal

from msgspec import Struct

Kind = Literal["player", "province", "sea", "field", "building", "number", "payment", "card"]
"""A payment is `4 N` or `2 I`. A card is a negative one that lies before the player."""


class Argument(Struct, frozen=True):
    kind: Kind
    label: str
    optional: bool = False
    whose: Literal["own", "foreign", "any"] = "any"
    """For a province: which ones make sense."""
    step: bool = False
    """It continues a route from the argument before it, and is written after a dash."""


class Card(Struct, frozen=True):
    name: str
    count: int
    text: str
    arguments: tuple[Argument, ...] = ()
    fallback: str = ""
    """What is taken for arguments that are left out."""
    amount: int = 0
    """The number in its text."""
    things: tuple[str, ...] = ()
    """The pieces or resources that it concerns."""
    family: str = ""
    """The effect that it shares with other cards. Without one, it has its own."""
    negative: bool = False
    open: bool = False
    """A negative card that is laid face up."""

    @property
    def effect(self) -> str:
        return self.family or self.name
