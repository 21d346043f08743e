"""Step 9: places for counters, in several sizes, so that a crowded space can use smaller ones."""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from fieldpost.atlas.geometry import COUNTER_SHAPE, Slots
from tools.maps.planar import Points
from tools.maps.yards import CELL, Mask, Yard, covered

WANTED = {78: 6, 66: 10, 57: 12, 48: 16, 42: 18, 36: 20, 30: 24}
"""How many slots to look for, by their width."""
ALWAYS_DOWN_TO = 48
"""Zoomed in, even an empty ocean uses counters as small as this."""
ENOUGH = 16
ON_OWN_GROUND = 0.4


def slots(yard: Yard, centre: Points) -> list[Slots]:
    sizes: list[Slots] = []
    for width, wanted in WANTED.items():
        if width < ALWAYS_DOWN_TO and sizes and len(sizes[-1].offsets) >= 2 * ENOUGH:
            break
        offsets = _best_grid(yard, centre, in_cells(width), wanted)
        if len(offsets):
            sizes.append(Slots(width, offsets.round().astype(int).ravel().tolist()))
    return sizes


def in_cells(width: int) -> tuple[int, int]:
    return width // CELL, ceil(round(width * COUNTER_SHAPE / CELL, 6))


def fitting(yard: Yard, size: tuple[int, int]) -> Mask:
    """The cells at which a slot may begin."""
    return (covered(yard.free, size) == 1) & (covered(yard.ground, size) >= ON_OWN_GROUND)


def row_counts(fits: Mask, size: tuple[int, int]) -> NDArray[np.intp]:
    """How many slots fit: by row of the grid, by the grid's shift down, by the row's shift across."""
    across, down = size
    padded = np.pad(fits, ((0, -fits.shape[0] % down), (0, -fits.shape[1] % across)))
    return padded.reshape(-1, down, padded.shape[1] // across, across).sum(axis=2)  # type: ignore[no-any-return]


def _best_grid(yard: Yard, centre: Points, size: tuple[int, int], wanted: int) -> Points:
    """The grid that holds most, and then lies best. Rows are staggered only where that gains."""
    across, down = size
    rows, columns = np.nonzero(fits := fitting(yard, size))
    offsets = yard.middles(rows, columns, size) - centre
    costs = np.hypot(*(offsets * (1, 1.35)).T) + 120 * (1 - covered(yard.ground, size)[fits])
    counts = row_counts(fits, size)

    best: tuple[int, float] = (0, 0)
    chosen = np.zeros(0, dtype=np.intp)
    for drop in range(down):
        level = np.flatnonzero(rows % down == drop)
        level = level[costs[level].argsort(kind="stable")]
        held = counts[:, drop]
        for shift in range(across):
            shifts = np.full(len(held), shift)
            if held[:, shift].sum() < wanted:
                shifts = np.where(held[:, shift] < held.max(axis=1), held.argmax(axis=1), shift)
            grid = level[columns[level] % across == shifts[rows[level] // down]][:wanted]
            merit = (len(grid), -float((costs[grid] / np.arange(1, len(grid) + 1)).sum()))
            if merit > best:
                best, chosen = merit, grid
    return offsets[chosen]
