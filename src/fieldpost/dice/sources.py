"""Dice from a script or from a key."""

import hmac
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Self

from fieldpost.dice import HANDS, Hand

# The largest multiple of six that a byte can hold: bytes from here up would favour low faces.
FAIR_BYTES = 252


class DiceQueues:
    """Two endless rows of dice, one for each hand, with a bookmark in each."""

    def __init__(self) -> None:
        self.used = dict.fromkeys(HANDS, 0)

    def faces(self, hand: Hand, start: int, stop: int) -> list[int]:
        raise NotImplementedError

    def roll(self, hand: Hand, count: int) -> list[int]:
        start = self.used[hand]
        self.used[hand] += count
        return self.faces(hand, start, start + count)

    def fork(self) -> Self:
        """The same dice from here on, to try something without using these up."""
        twin = copy(self)
        twin.used = dict(self.used)
        return twin


class ScriptedDice(DiceQueues):
    """Dice given beforehand. The last of each hand repeats for ever."""

    def __init__(self, script: Mapping[Hand, Sequence[int]]) -> None:
        super().__init__()
        self.script = script

    def faces(self, hand: Hand, start: int, stop: int) -> list[int]:
        row = self.script[hand]
        return [row[min(index, len(row) - 1)] for index in range(start, stop)]


class KeyedDice(DiceQueues):
    """Unbiased dice that follow from a key: a seed, or the key of a verifiable roll."""

    def __init__(self, key: bytes) -> None:
        super().__init__()
        self._key = key
        self._rows: dict[Hand, list[int]] = {hand: [] for hand in HANDS}
        self._blocks = dict.fromkeys(HANDS, 0)

    def faces(self, hand: Hand, start: int, stop: int) -> list[int]:
        row = self._rows[hand]
        while len(row) < stop:
            block = hmac.digest(self._key, f"{hand} {self._blocks[hand]}".encode(), "sha256")
            self._blocks[hand] += 1
            row.extend(byte % 6 + 1 for byte in block if byte < FAIR_BYTES)
        return row[start:stop]
