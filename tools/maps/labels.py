"""Step 8: each name is put where it reads as the space's own and costs the fewest slots."""

from math import ceil

import numpy as np

from fieldpost.atlas.geometry import Box, Label
from fieldpost.atlas.labels import label_size
from fieldpost.atlas.lettering import title
from fieldpost.referee.board import Space
from tools.maps.planar import Points
from tools.maps.slots import fitting, in_cells, row_counts
from tools.maps.yards import CELL, Yard, covered, heart

LONGEST_LINE = 10
ABOVE_CENTRE = 27
SEARCHED = 190
USUAL_SLOT = in_cells(60)
USUAL_STACKS = 7
SLOT_WORTH = 32
SPILL_COST = 420


def break_lines(space: Space) -> list[str]:
    """One line, or two as even as can be."""
    words = title(space).split()
    if len(title(space)) <= LONGEST_LINE or len(words) == 1:
        return [title(space)]
    ways = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(ways, key=lambda lines: max(map(len, lines)))


def box_at(middle: Points, width: float, height: float) -> Box:
    return round(middle[0] - width / 2), round(middle[1] - height / 2), round(width), round(height)


def place_label(space: Space, lines: list[str], yard: Yard, centre: Points) -> Label:
    width, height = label_size(space, lines)
    across, down = size = ceil(width / CELL), ceil(height / CELL)
    ideal = centre - (0, 0 if space.impassable else ABOVE_CENTRE + height / 2)
    rows, columns = (
        2 * index for index in np.nonzero(covered(yard.unlettered, size)[::2, ::2] == 1)
    )
    middles = yard.middles(rows, columns, size)
    inside = (3 * covered(yard.ground, size) + covered(yard.ground | yard.free, size)) / 4
    costs = np.hypot(*(middles - ideal).T) + SPILL_COST * (1 - inside[rows, columns])

    fits = fitting(yard, USUAL_SLOT)

    def lost_slots(row: int, column: int) -> int:
        left = fits.copy()
        first_row, first_column = (
            max(0, row - USUAL_SLOT[1] + 1),
            max(0, column - USUAL_SLOT[0] + 1),
        )
        left[first_row : row + down, first_column : column + across] = False
        return max(
            0, USUAL_STACKS - int(row_counts(left, USUAL_SLOT).max(axis=2).sum(axis=0).max())
        )

    best, least = 0, np.inf
    for index in costs.argsort(kind="stable"):
        if costs[index] >= min(least, costs.min() + SEARCHED):
            break
        lost = 0 if space.impassable else lost_slots(rows[index], columns[index])
        if (cost := costs[index] + SLOT_WORTH * lost) < least:
            best, least = index, cost
    return Label(box_at(middles[best], width, height), lines)


def label_beyond_seam(space: Space, first: Label, yard: Yard, seam: int) -> list[Label]:
    """A second label for the other half of a zone that the seam cuts, if there is room."""
    half = yard.half(seam, east=first.box[0] < seam)
    width, height = label_size(space, first.lines)
    if covered(half.free, (2 * width // CELL, 2 * height // CELL)).max() < 1:
        return []
    return [Label(box_at(heart(half, half.free), width, height), first.lines)]
