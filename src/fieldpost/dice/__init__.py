"""Dice sources. The referee is handed one and never makes its own."""

from typing import Literal, Protocol

Hand = Literal["attacker", "defender"]
"""Whose dice they are: those of the power on the move, or anyone else's."""

HANDS: tuple[Hand, Hand] = ("attacker", "defender")


class Dice(Protocol):
    def roll(self, hand: Hand, count: int) -> list[int]: ...
