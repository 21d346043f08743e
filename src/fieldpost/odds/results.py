"""What the odds say."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct

from fieldpost.odds.arrays import Chances, Counts
from fieldpost.odds.clash import Troop

Z_95 = 1.96


class Remnant(NamedTuple):
    units: dict[str, int]
    """By kind, as `inf`; or as `UK inf` on a side of several powers."""
    chance: float


class Survivors:
    """All that a side may have left, each with its chance: the most units first.

    Units that retreat or submerge have survived.
    """

    __slots__ = ("_chances", "_counts", "_names")

    def __init__(self, names: Sequence[str], counts: Counts, chances: Chances) -> None:
        self._names, self._counts, self._chances = names, counts, chances

    @classmethod
    def merging(cls, names: Sequence[str], counts: Counts, chances: Chances) -> Self:
        """From rows in any order, of which some may say the same."""
        from fieldpost.odds.kernels import tables  # Not before Numba is needed.

        return cls(names, *tables.merged(counts, chances))

    @classmethod
    def from_tables(cls, names: Sequence[str], tables: Sequence[tuple[Counts, Chances]]) -> Self:
        """From tables that are each in order."""
        if len(tables) == 1:
            return cls(names, *tables[0])
        counts, chances = zip(*tables, strict=True)
        return cls.merging(names, np.concatenate(counts), np.concatenate(chances))

    def __len__(self) -> int:
        return len(self._chances)

    def __iter__(self) -> Iterator[Remnant]:
        for row, chance in zip(self._counts.tolist(), self._chances.tolist(), strict=True):
            yield Remnant({name: n for name, n in zip(self._names, row, strict=True) if n}, chance)

    def __repr__(self) -> str:
        return f"<{len(self)} outcomes, on average {self.expected}>"

    @property
    def expected(self) -> dict[str, float]:
        return dict(zip(self._names, (self._chances @ self._counts).tolist(), strict=True))

    @property
    def by_number(self) -> list[float]:
        """The chance that no unit is left, that one is, and so on."""
        return list(np.bincount(self._counts.sum(axis=1), self._chances).tolist())


def columns_for(troops: Sequence[Troop]) -> tuple[list[str], list[int]]:
    """The names in a side's table of survivors, and the column of each troop."""
    several = len({troop.power for troop in troops}) > 1
    names: dict[str, int] = {}
    columns = [
        names.setdefault(f"{t.power} {t.traits.kind}" if several else t.traits.kind, len(names))
        for t in troops
    ]
    return list(names), columns


def worth(troops: Sequence[Troop]) -> int:
    return sum(troop.units * (troop.traits.cost + troop.cargo) for troop in troops)


def margin_of(samples: int) -> float:
    """Each sampled chance lies this near the truth at least 19 times in 20."""
    return Z_95 * sqrt(0.25 / samples) if samples else 0.0


class Odds(Struct, frozen=True, kw_only=True):
    attacker_wins: float
    """Only the attacker has units left."""
    defender_wins: float
    both_destroyed: float
    undecided: float
    """Both have units left: after a retreat or a dive, or with nothing that can hit."""
    takes: float
    """A land unit takes the territory or, at sea, the attacker alone stays in the battle."""
    expected_rounds: float
    attacker_loss: float
    """The IPCs that the attacker can expect to lose, cargo included."""
    defender_loss: float
    attacker_survivors: Survivors
    defender_survivors: Survivors
    samples: int = 0
    """If no exact solver applies, how many battles were fought to get these figures."""

    @property
    def swing(self) -> float:
        """The expected IPC swing, in the attacker's favour."""
        return self.defender_loss - self.attacker_loss

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def margin(self) -> float:
        return margin_of(self.samples)
