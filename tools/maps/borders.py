"""Step 4: the land is divided into territories, by real borders and by the seeds' cuts."""

from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Point, Polygon, STRtree

from tools.maps.land import TOLERANCE
from tools.maps.planar import Points, Shapes, dissolve, faces, lines, longest_neighbour, polygons
from tools.maps.seeds import Coast, Cut, Seeds
from tools.maps.warp import Warp

CRUMB = 150
ROUGHNESS = 0.16
ROUGHEST = 13
FINEST = 5


def territories(first: Shapes, land: MultiPolygon, seeds: Seeds, warp: Warp) -> Shapes:
    coast = shapely.get_coordinates(land)
    rings = [_ring(cut, coast, warp) for cut in seeds.cuts]
    pieces = [(space, piece) for space, shape in first.items() for piece in polygons(shape)]
    tree = STRtree([piece for _, piece in pieces])

    def space_of(face: Polygon) -> str:
        inside = face.representative_point()
        near = tree.query(face, "intersects")
        candidates = [pieces[i] for i in (near if len(near) else tree.query_nearest(inside))]
        space: str = max(candidates, key=lambda named: named[1].intersection(face).area)[0]
        for cut, ring in zip(seeds.cuts, rings, strict=True):
            if space in cut.change and ring.contains(inside):
                space = cut.change[space]
        return space

    shapely.prepare(land)
    borders = [land.boundary, *_real_borders(first, land), *(ring.boundary for ring in rings)]
    ashore = [face for face in faces(borders) if land.contains(face.representative_point())]
    return _without_crumbs(dissolve((space_of(face), face) for face in ashore))


def _real_borders(first: Shapes, land: MultiPolygon) -> list[LineString]:
    """Today's borders between spaces, simplified and carried out to the smoothed coast."""
    outlines = [shape.boundary for shape in first.values()]
    borders = [
        line.simplify(TOLERANCE)
        for a, b in STRtree(outlines).query(outlines, "intersects").T
        if a < b
        for line in lines(
            shapely.line_merge(shapely.union_all(lines(outlines[a].intersection(outlines[b]))))
        )
    ]
    ends = Counter(line.coords[end] for line in borders for end in (0, -1))
    coast = land.boundary
    for end, meeting in ends.items():
        if meeting == 1 and land.contains(Point(end)):
            start, shore = shapely.get_coordinates(shapely.shortest_line(Point(end), coast))
            beyond = shore + (shore - start) / np.linalg.norm(shore - start)
            borders.append(LineString([start, beyond]))
    return borders


def _ring(cut: Cut, coast: Points, warp: Warp) -> Polygon:
    corners = [
        coast[np.linalg.norm(coast - warp.point(corner.coast), axis=1).argmin()]
        if isinstance(corner, Coast)
        else warp.point(corner)
        for corner in cut.ring
    ]
    # Each side has its own seed, so that moving one corner leaves the other sides as they were.
    sides = zip(pairwise([*corners, corners[0]]), cut.ring, strict=True)
    return Polygon([p for (a, b), corner in sides for p in _roughen(a, b, Random(repr(corner)))])


def _roughen(start: Points, end: Points, chance: Random) -> list[Points]:
    """A winding way from `start` up to, but without, `end`."""
    along = end - start
    length = float(np.linalg.norm(along))
    if length < 2 * FINEST:
        return [start]
    across = np.array([-along[1], along[0]]) / length
    middle = start + along / 2 + across * chance.uniform(-1, 1) * min(ROUGHNESS * length, ROUGHEST)
    return _roughen(start, middle, chance) + _roughen(middle, end, chance)


def _without_crumbs(spaces: Shapes) -> Shapes:
    pieces = [(space, piece) for space, shape in spaces.items() for piece in polygons(shape)]
    solid = [(space, piece) for space, piece in pieces if piece.area >= CRUMB]
    crumbs = [
        (longest_neighbour(piece, solid) or space, piece)
        for space, piece in pieces
        if piece.area < CRUMB
    ]
    return dissolve(solid + crumbs)
