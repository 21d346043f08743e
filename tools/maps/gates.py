"""Step 10: where an arrow between neighbours should bend, so that ships do not sail overland."""

import numpy as np
import shapely
from shapely import LineString
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from fieldpost.referee.board import Board
from tools.maps.planar import GRID, Points, Shapes
from tools.maps.seeds import Seeds
from tools.maps.warp import Warp

STRAY_COST = 3
"""A unit of length outside both spaces is as bad as this many units of detour."""
WORTH_A_BEND = 120
TRIED = 15


def gates(
    name: str, board: Board, shapes: Shapes, centres: dict[str, Points], seeds: Seeds, warp: Warp
) -> dict[str, Points]:
    """For the neighbours later in the alphabet that need one, a point on the shared border."""
    width = seeds.size[0]
    found = {}
    for other in (other for other in board[name].borders if other > name):
        if canal := board.canals.get(frozenset((name, other))):
            if ends := seeds.canals.get(canal.name):
                found[other] = warp.points(np.array(ends)).mean(axis=0)
            continue
        lap = round((centres[name][0] - centres[other][0]) / width) * width if seeds.wraps else 0
        start, end = centres[name], centres[other] + (lap, 0)
        neighbour = translate(shapes[other], lap)
        border = shapely.intersection(shapes[name].boundary, neighbour.boundary, grid_size=GRID)
        if not border.length:
            if (gate := _far_gate(shapes[name], neighbour, seeds, warp)) is not None:
                found[other] = gate
            continue
        shares = np.linspace(0.1, 0.9, TRIED)
        tried = shapely.line_interpolate_point(shapely.line_merge(border), shares, normalized=True)
        points = shapely.get_coordinates(tried)
        ways = [LineString([start, end]), *(LineString([start, point, end]) for point in points)]
        strays = shapely.difference(ways, shapes[name].union(neighbour))
        straight, *bent = shapely.length(ways) + STRAY_COST * shapely.length(strays)
        if min(bent) < straight - WORTH_A_BEND:
            found[other] = points[np.argmin(bent)]
    return found


def _far_gate(own: BaseGeometry, other: BaseGeometry, seeds: Seeds, warp: Warp) -> Points | None:
    """For neighbours that meet by a crossing, or a lap on, as those of a polar sea do."""
    for ends in seeds.crossings:
        mark = LineString(warp.points(np.array(ends)))
        if mark.intersects(own) and mark.intersects(other):
            return np.array(mark.centroid.coords[0])
    beyond = translate(other, seeds.size[0])
    border = shapely.intersection(own.boundary, beyond.boundary, grid_size=GRID)
    if not border.length:
        return None
    return np.array(shapely.line_merge(border).interpolate(0.5, normalized=True).coords[0])
