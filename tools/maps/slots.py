"""Step 9: places for counters, in several sizes, so that a crowded space can use smaller ones."""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from fieldpost.atlas.geometry import COUNTER_SHAPE, Slots
from tools.maps.planar import Points
from tools.maps.yards import CELL, Mask, Yard, covered

WANTED = {78: 4, 66: 8, 57: 12, 48: 16, 42: 18, 36: 20, 30: 24}
"""How many slots to look for, by their width."""
ALWAYS_DOWN_TO = 48
"""Zoomed in, even an empty ocean uses counters as small as this."""
ENOUGH = 16
ON_OWN_GROUND = 0.33
WIDEST_GAP = 125
"""Counters keep together, even if they must shrink: a stray one in Finland is overlooked."""
SCATTERED_FROM = 36
"""Counters this small stand wherever there is room."""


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
    return (covered(yard.free, size) >= 1) & (covered(yard.ground, size) >= ON_OWN_GROUND)


def row_counts(fits: Mask, size: tuple[int, int]) -> NDArray[np.intp]:
    """How many slots fit: by row, by the grid's shift down, and by the row's shift across."""
    across, down = size
    padded = np.pad(fits, ((0, -fits.shape[0] % down), (0, -fits.shape[1] % across)))
    by_phase = padded.reshape(-1, down, padded.shape[1] // across, across)
    return np.asarray(by_phase.sum(axis=2), dtype=np.intp)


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
            if len(grid) < best[0]:
                continue
            if across * CELL > SCATTERED_FROM:
                grid = grid[_together(offsets[grid])]
            merit = (len(grid), -float((costs[grid] / np.arange(1, len(grid) + 1)).sum()))
            if merit > best:
                best, chosen = merit, grid
    return offsets[chosen]


def _together(points: Points) -> list[int]:
    """The offsets that can be reached from the centre in short steps, the cheapest first."""
    near = np.linalg.norm(points[:, None] - points, axis=2) <= WIDEST_GAP
    order: list[int] = []
    reached = np.linalg.norm(points, axis=1) <= WIDEST_GAP * 0.6
    while reached.any():
        order.append(int(reached.argmax()))
        reached |= near[order[-1]]
        reached[order] = False
    return order
