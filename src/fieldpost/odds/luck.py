"""How dice fell, against how they might have. What the players decided does not come into it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from math import erfc, exp, pi, sqrt

import numpy as np

from fieldpost.odds.arrays import Chances
from fieldpost.referee.battle.volleys import FACES, Shooter, each_units_dice
from fieldpost.referee.events import Shots

Throw = tuple[float, ...]
"""The chance that one throw scores 0, that it scores 1, and so on."""

ENOUGH_DICE = 5 * FACES
"""With fewer, the counts by face say nothing."""


@dataclass(slots=True)
class Tally:
    """Some throws and what they scored: hits or, for bombs and rockets, pips."""

    scored: int = 0
    throws: Counter[Throw] = field(default_factory=Counter)
    expected: float = 0.0
    variance: float = 0.0

    def add(self, throw: Throw, times: int, scored: int) -> None:
        mean, variance = _moments(throw)
        self.throws[throw] += times
        self.scored += scored
        self.expected += times * mean
        self.variance += times * variance

    def add_shots(self, shots: Shots, *, keeps_best: bool = False) -> None:
        """`keeps_best` is for a unit with several dice, of which only one can hit."""
        dice = len(shots.faces)
        if not shots.kind:  # Low luck: the hits that needed no die are no luck.
            lucky = sum(face <= shots.value for face in shots.faces)
            self.add((0.0, 1.0), shots.hits - lucky, shots.hits - lucky)
            self.add(_to_hit(shots.value, 1), dice, lucky)
        elif keeps_best:
            self.add(_to_hit(shots.value, dice // shots.count), shots.count, shots.hits)
        else:
            self.add(_to_hit(shots.value, 1), dice, shots.hits)

    def add_bombs(self, faces: list[int], *, best_of: int = 1) -> None:
        """Before any limit on the harm, which is the attacker's choice of target."""
        loads = [max(dice) for dice in each_units_dice(faces, best_of)]
        ways = (pips**best_of - (pips - 1) ** best_of for pips in range(1, FACES + 1))
        self.add((0.0, *(way / FACES**best_of for way in ways)), len(loads), sum(loads))

    @property
    def luck(self) -> float:
        return self.scored - self.expected

    @property
    def chances(self) -> Chances:
        """Of each score, if all were thrown again."""
        return reduce(np.convolve, (_repeated(*one) for one in self.throws.items()), np.ones(1))

    @property
    def percentile(self) -> float | None:
        """How often the same throws do worse, with ties halved. None if chance had no part."""
        return _below(self.chances, self.scored) if self.variance else None


def lead_percentile(ours: Tally, theirs: Tally) -> float | None:
    """The same for our hits less theirs."""
    if not ours.variance and not theirs.variance:
        return None
    against = theirs.chances[::-1]
    return _below(
        np.convolve(ours.chances, against), ours.scored - theirs.scored + len(against) - 1
    )


def unevenness(counts: Sequence[int]) -> float | None:
    """How often fair dice stray at least this far from an even share of each face.

    It is Pearson's test, whose tail has a closed form for five degrees of freedom.
    """
    if sum(counts) < ENOUGH_DICE:
        return None
    share = sum(counts) / FACES
    stray = sum((count - share) ** 2 for count in counts) / share
    return erfc(sqrt(stray / 2)) + sqrt(2 * stray / pi) * exp(-stray / 2) * (1 + stray / 3)


@lru_cache(maxsize=64)
def _to_hit(value: int, best_of: int) -> Throw:
    chance = Shooter("", value, best_of, keeps_best=True).chance
    return 1 - chance, chance


@lru_cache(maxsize=64)
def _moments(throw: Throw) -> tuple[float, float]:
    mean = sum(score * chance for score, chance in enumerate(throw))
    return mean, sum((score - mean) ** 2 * chance for score, chance in enumerate(throw))


@lru_cache(maxsize=1024)
def _repeated(throw: Throw, times: int) -> Chances:
    if times < 2:
        return np.array(throw if times else [1.0])
    return np.convolve(_repeated(throw, times // 2), _repeated(throw, times - times // 2))


def _below(chances: Chances, score: int) -> float:
    return float(chances[:score].sum() + chances[score] / 2)
