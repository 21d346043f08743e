"""Troops as the kernels read them: one record each, in the order of losses."""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct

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
        ("place_against_aircraft", _WHOLE),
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


_OF_TROOP, _OF_TYPE = Struct("=5q"), Struct("=qdqdqqqqqqq")
"""The same fields as bytes, which are far quicker to make an array of than tuples."""


def records_of(
    troops: Sequence[Troop], columns: Sequence[int], hand: Hand, places: Sequence[int] = ()
) -> Records:
    rows = bytearray()
    for troop, column, place in zip(troops, columns, places or range(len(troops)), strict=True):
        worth = troop.traits.cost + troop.cargo
        rows += _OF_TROOP.pack(troop.units, column, worth, troop.hits, place)
        rows += _traits(troop.traits, hand)
    return np.frombuffer(rows, TROOP)


def records_of_volley(shooters: Sequence[Shooter]) -> Records:
    records = np.zeros(len(shooters), TROOP)
    records[["units", "dice", "chance", "strength"]] = [
        (1, shooter.most_hits, shooter.chance, shooter.strength) for shooter in shooters
    ]
    return records


@lru_cache(maxsize=1024)
def _traits(traits: UnitType, hand: Hand) -> bytes:
    alone, supported = (shooter_of(traits, hand, supported=given) for given in (False, True))
    attacking = hand == "attacker"
    return _OF_TYPE.pack(
        alone.most_hits if alone.value or traits.takes_support else 0,
        alone.chance,
        alone.strength,
        supported.chance,
        supported.strength,
        traits.supports * attacking,
        traits.takes_support * attacking,
        ELEMENTS[element(traits)],
        traits.hits - 1,
        traits.destroyer or traits.finds_submarines,
        traits.lost_last,
    )
