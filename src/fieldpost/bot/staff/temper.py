"""What sets the levels apart."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Temper:
    looks_ahead: bool
    """It weighs what the enemy can do in reply. Its capital is guarded in any case."""
    least_chance: float
    """Of an attack that it makes."""
    retreats: bool
    overlooks: float
    """The share of its armies and fleets that it forgets in a turn."""
    splurges: float
    """The chance that a purchase is made on a whim."""


STRONG = Temper(looks_ahead=True, least_chance=0.7, retreats=True, overlooks=0, splurges=0)
EASY = Temper(looks_ahead=False, least_chance=0.35, retreats=False, overlooks=0.55, splurges=0.7)
