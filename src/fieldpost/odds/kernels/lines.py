"""A side on land is a line: its state is how many units it has lost from the front."""

import numpy as np

from fieldpost.odds.arrays import Chances, Counts, Fire, Records
from fieldpost.odds.kernels import inner, kernel

FACES = 6
NEGLIGIBLE = 1e-15


@kernel
def fire_of(troops: Records, units: Counts, low_luck: bool) -> Fire:
    """Built from the last unit forwards, since each adds its dice to those behind it."""
    size = most = 0
    for place in range(len(troops)):
        size += units[place]
        most += units[place] * max(troops[place].dice, 1)
    chances, bands = np.zeros((size + 1, most + 2)), np.zeros((size + 1, 2), np.int64)
    chances[size, 0], bands[size, 1] = 1.0, 1
    standing = np.zeros(len(troops), np.int64)
    lost, support, takers = size, 0, 0
    for place in range(len(troops) - 1, -1, -1):
        troop = troops[place]
        for _ in range(units[place]):
            lost -= 1
            standing[place] += 1
            row, band = chances[lost], bands[lost]
            if low_luck:
                _pool(troops, standing, row, band)
            elif troop.supports and takers > support:  # It changes the dice of others.
                _roll_all(troops, standing, row, band)
            else:
                band[0], band[1] = bands[lost + 1, 0], bands[lost + 1, 1]
                for hits in range(band[0], band[1]):
                    row[hits] = chances[lost + 1, hits]
                supported = troop.takes_support and takers < support
                _roll(row, band, troop.dice, troop.supported_chance if supported else troop.chance)
            support += troop.supports
            takers += troop.takes_support
    return chances, bands


@inner
def _roll(row: Chances, band: Counts, dice: int, chance: float) -> None:
    """Add some dice to a volley."""
    for _ in range(dice):
        below = 0.0
        for hits in range(band[0], band[1] + 1):
            row[hits], below = row[hits] * (1 - chance) + below * chance, row[hits]
        band[1] += 1
        while row[band[0]] < NEGLIGIBLE:
            row[band[0]] = 0.0
            band[0] += 1
        while row[band[1] - 1] < NEGLIGIBLE:
            row[band[1] - 1] = 0.0
            band[1] -= 1


@inner
def _support(troops: Records, standing: Counts) -> int:
    support = 0
    for place in range(len(troops)):
        support += standing[place] * troops[place].supports
    return support


@inner
def _roll_all(troops: Records, standing: Counts, row: Chances, band: Counts) -> None:
    row[0], band[1] = 1.0, 1
    support = _support(troops, standing)
    for place in range(len(troops)):
        troop = troops[place]
        supported = min(standing[place], support) * troop.takes_support
        support -= supported
        _roll(row, band, supported * troop.dice, troop.supported_chance)
        _roll(row, band, (standing[place] - supported) * troop.dice, troop.chance)


@inner
def _pool(troops: Records, standing: Counts, row: Chances, band: Counts) -> None:
    support, strength = _support(troops, standing), 0
    for place in range(len(troops)):
        troop = troops[place]
        supported = min(standing[place], support) * troop.takes_support
        support -= supported
        strength += supported * troop.supported_strength
        strength += (standing[place] - supported) * troop.strength
    certain, rest = strength // FACES, strength % FACES
    row[certain], row[certain + 1] = 1 - rest / FACES, rest / FACES
    band[0], band[1] = certain, certain + 1 + (rest > 0)


@kernel
def dice_of(troops: Records, fire: Fire) -> Chances:
    """By a side's losses, the chance to hit of the unit that falls next."""
    dice, lost = np.zeros(len(fire[0])), 0
    for place in range(len(troops)):
        for _ in range(troops[place].units):
            dice[lost], lost = troops[place].chance, lost + 1
    return dice


@kernel
def survivors_of(
    troops: Records, units: Counts, columns: int, ends: Chances
) -> tuple[Counts, Chances, float]:
    """From the chance of each number of losses: a table of survivors, and their expected worth."""
    standing, worth = np.zeros(columns, np.int64), 0
    for place in range(len(troops)):
        standing[troops[place].column] += units[place]
        worth += units[place] * troops[place].worth
    counts, chances = np.empty((len(ends), columns), np.int64), np.empty(len(ends))
    rows, expected, place, fallen = 0, 0.0, 0, 0
    for lost in range(len(ends)):
        if lost:
            while fallen == units[place]:
                place, fallen = place + 1, 0
            fallen += 1
            standing[troops[place].column] -= 1
            worth -= troops[place].worth
        if ends[lost] > 0:
            for column in range(columns):
                counts[rows, column] = standing[column]
            chances[rows] = ends[lost]
            expected += ends[lost] * worth
            rows += 1
    return counts[:rows], chances[:rows], expected
