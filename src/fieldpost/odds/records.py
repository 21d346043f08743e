"""Troops as the kernels read them: one record each, in the order of losses."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from fieldpost.dice import Hand
from fieldpost.odds.arrays import Records
from fieldpost.odds.clash import Troop
from fieldpost.referee.battle.targets import element
from fieldpost.referee.battle.volleys import Shooter, shooter_of
from fieldpost.referee.units import UnitType

ELEMENTS = {"air": 0, "surface": 1, "submarine": 2, "land": 3}

_WHOLE, _REAL = np.int64, np.float64
TROOP = np.dtype(
    [
        ("units", _WHOLE),
        ("column", _WHOLE),  # in the table of survivors
        ("worth", _WHOLE),
        ("hits", _WHOLE),
        ("dice", _WHOLE),
        ("chance", _REAL),
        ("strength", _WHOLE),  # under low luck
        ("supported_chance", _REAL),
        ("supported_strength", _WHOLE),
        ("supports", _WHOLE),
        ("takes_support", _WHOLE),
        ("element", _WHOLE),
        ("free_hits", _WHOLE),
        ("destroyer", _WHOLE),
        ("lost_last", _WHOLE),
    ]
)


def records_of(troops: Sequence[Troop], columns: Sequence[int], hand: Hand) -> Records:
    rows = [
        (t.units, column, t.traits.cost + t.cargo, t.hits, *_traits(t.traits, hand))
        for t, column in zip(troops, columns, strict=True)
    ]
    return np.array(rows, TROOP)


def records_of_volley(shooters: Sequence[Shooter]) -> Records:
    records = np.zeros(len(shooters), TROOP)
    records[["units", "dice", "chance", "strength"]] = [
        (1, shooter.most_hits, shooter.chance, shooter.strength) for shooter in shooters
    ]
    return records


@lru_cache(maxsize=1024)
def _traits(traits: UnitType, hand: Hand) -> tuple[float, ...]:
    alone, supported = (shooter_of(traits, hand, supported=given) for given in (False, True))
    attacking = hand == "attacker"
    return (
        alone.most_hits if alone.value or traits.takes_support else 0,
        alone.chance,
        alone.strength,
        supported.chance,
        supported.strength,
        traits.supports * attacking,
        traits.takes_support * attacking,
        ELEMENTS[element(traits)],
        traits.hits - 1,
        traits.destroyer,
        traits.lost_last,
    )
