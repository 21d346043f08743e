"""Step 7: the canvas is shared out, cell by cell, so that no two spaces' counters can collide.

A space's yard is its own ground, a margin over the sea or over neutrals, and its tray if it has
one. Labels are then taken out of the yards.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt

from fieldpost.atlas.geometry import Box
from fieldpost.referee.board import Board
from tools.maps.planar import Points, Shapes
from tools.maps.seeds import Seeds

Mask = NDArray[np.bool_]

CELL = 3
OVER_SEA = 15
OVER_NEUTRALS = 21
MARGIN = 300
NOBODY = -1
LETTERED = -2


@dataclass(frozen=True)
class Yard:
    """The surroundings of one space. Arrays are indexed by row, then column."""

    corner: Points
    ground: Mask
    free: Mask
    unlettered: Mask

    def middles(
        self, rows: NDArray[np.intp], columns: NDArray[np.intp], size: tuple[int, int]
    ) -> Points:
        """The centres of boxes of `size` cells that begin at the given cells."""
        cells = np.column_stack([columns, rows]) + np.array(size) / 2
        return np.asarray(self.corner + cells * CELL, dtype=float)

    def half(self, seam: int, *, east: bool) -> "Yard":
        beyond = self.corner[0] + np.arange(self.free.shape[1]) * CELL >= seam
        return replace(self, free=self.free & (beyond == east))


class Yards:
    def __init__(self, board: Board, shapes: Shapes, seeds: Seeds) -> None:
        self._shapes = shapes
        self._wraps = seeds.wraps
        self._numbers = {name: number for number, name in enumerate(board.spaces)}
        self._ground = np.full((seeds.size[1] // CELL, seeds.size[0] // CELL), NOBODY)
        for name, number in self._numbers.items():
            rows, columns = self._cells(self._window(name, 0))
            inside = shapely.contains_xy(shapes[name], (columns + 0.5) * CELL, (rows + 0.5) * CELL)
            self._ground[rows[inside], columns[inside] % self._ground.shape[1]] = number

        spaces = board.spaces.values()
        sea = np.isin(self._ground, [self._numbers[s.name] for s in spaces if s.sea])
        in_play = np.isin(self._ground, [self._numbers[s.name] for s in spaces if not s.impassable])
        land = in_play & ~sea
        self._claims = self._ground.copy()
        self._spread(in_play, ~in_play, OVER_NEUTRALS)
        self._spread(land, sea, OVER_SEA)
        for name, reach in seeds.reach.items():
            own = self._ground == self._numbers[name]
            self._claims[own] = self._numbers[name]
            self._spread(own, ~sea if board[name].sea else ~land, reach)

    def give_tray(self, name: str, box: Box) -> None:
        """From now on, the space's counters stand in the box and nowhere else."""
        cells = self._index(box)
        for layer in (self._ground, self._claims):
            layer[layer == self._numbers[name]] = NOBODY
            layer[cells] = self._numbers[name]

    def letter(self, box: Box) -> None:
        self._claims[self._index(box)] = LETTERED

    def keep_only(self, name: str, used: Iterable[Box]) -> None:
        """Gives what the space claimed and does not use back to the space whose ground it is."""
        unused = self._claims == self._numbers[name]
        for box in used:
            unused[self._index(box)] = False
        self._claims[unused] = self._ground[unused]

    def of(self, name: str) -> Yard:
        window = self._window(name, MARGIN)
        rows, columns = self._cells(window)
        ground, claims = self._ground[self._index(window)], self._claims[self._index(window)]
        # A flat picture would cut a counter or a label on the seam in two.
        whole = columns % self._ground.shape[1] != 0
        number = self._numbers[name]
        corner = np.array([columns[0, 0], rows[0, 0]], dtype=float) * CELL
        return Yard(
            corner, ground == number, (claims == number) & whole, (claims != LETTERED) & whole
        )

    def _spread(self, source: Mask, onto: Mask, reach: float) -> None:
        distance, nearest = distance_transform_edt(~source, return_indices=True)
        taken = onto & (distance * CELL <= reach)
        self._claims[taken] = self._ground[tuple(nearest)][taken]

    def _window(self, name: str, margin: int) -> Box:
        left, top, right, bottom = map(round, self._shapes[name].bounds)
        return left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin

    def _cells(self, box: Box) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows and columns that a box touches. Columns run on past the seam."""
        left, top, width, height = box
        rows = np.arange(top // CELL, -(-(top + height) // CELL))
        columns = np.arange(left // CELL, -(-(left + width) // CELL))
        rows = rows[(rows >= 0) & (rows < self._ground.shape[0])]
        if not self._wraps:
            columns = columns[(columns >= 0) & (columns < self._ground.shape[1])]
        across, down = np.meshgrid(columns, rows)
        return down, across

    def _index(self, box: Box) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        rows, columns = self._cells(box)
        return rows, columns % self._ground.shape[1]


def covered(mask: Mask, size: tuple[int, int]) -> Points:
    """For a box of `size` cells that begins at each cell, the share of it that is in the mask."""
    across, down = size
    sums = np.pad(mask, ((1, down - 1), (1, across - 1))).cumsum(axis=0).cumsum(axis=1)
    inside = (
        sums[down:, across:]
        - sums[:-down, across:]
        - sums[down:, :-across]
        + sums[:-down, :-across]
    )
    return np.asarray(inside / (across * down), dtype=float)


def heart(yard: Yard, mask: Mask) -> Points:
    """The roomiest point of the mask; among equals, the most central."""
    rows, columns = np.nonzero(mask)
    depth = distance_transform_edt(np.pad(mask, 1))[1:-1, 1:-1][mask]
    best = (depth - 0.12 * np.hypot(rows - rows.mean(), columns - columns.mean())).argmax()
    return np.round(yard.middles(rows, columns, (1, 1))[best, :])
