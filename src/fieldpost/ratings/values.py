"""The points that a game's winner takes from its loser. A team counts as its mean rating."""

import math


def members_club_value(
    winner: float,
    loser: float,
    *,
    base: int = 15,
    divisor: int = 15,
    least: int = 3,
    most: int = 27,
) -> int:
    """`base`, and a point more or less for each full `divisor` between the two ratings."""
    # The means of two teams of three can be 15 apart, and their floats a hair less.
    differential = int(round(abs(winner - loser), 6) // divisor)
    value = base + differential if winner < loser else base - differential
    return max(least, min(most, value))


def war_club_value(
    winner: float, loser: float, *, base: int = 75, swing: int = 75, scale: int = 300
) -> int:
    """`base + swing * tanh((loser - winner) / scale)`, to the nearest point."""
    return math.floor(base + swing * math.tanh((loser - winner) / scale) + 0.5)
