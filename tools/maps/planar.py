"""Plane geometry that the steps share."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

Points = NDArray[np.float64]
Shapes = dict[str, BaseGeometry]

GRID = 0.1
WELD = 0.5


def polygons(shape: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def lines(shape: BaseGeometry) -> list[LineString]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, LineString) and not part.is_empty]


def largest(shape: BaseGeometry) -> Polygon:
    return max(polygons(shape), key=lambda piece: piece.area)


def groups(count: int, pairs: Sequence[tuple[int, int]] | NDArray[np.intp]) -> NDArray[np.intp]:
    """For each of `count` things, the number of its group, where each pair is in one group."""
    first, second = np.reshape(np.asarray(pairs, dtype=np.intp), (-1, 2)).T
    links = coo_array((np.ones(len(first)), (first, second)), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1], dtype=np.intp)


def faces(borders: Iterable[BaseGeometry]) -> list[Polygon]:
    """What the lines enclose. Neighbouring faces have the very same vertices."""
    noded = shapely.union_all(list(borders), grid_size=GRID)
    welded = shapely.union_all(lines(shapely.transform(noded, _weld)), grid_size=GRID)
    return polygons(shapely.polygonize(lines(welded)))


def _weld(points: Points) -> Points:
    """Lines that nearly meet leave slivers, which would count as borders."""
    group = groups(len(points), KDTree(points).query_pairs(WELD, output_type="ndarray"))
    _, first = np.unique(group, return_index=True)
    return points[first[group]]


def dissolve(named: Iterable[tuple[str, Polygon]]) -> Shapes:
    pieces: dict[str, list[Polygon]] = {}
    for name, face in named:
        pieces.setdefault(name, []).append(face)
    return {name: shapely.union_all(own) for name, own in pieces.items()}


def longest_neighbour(face: Polygon, named: Sequence[tuple[str, Polygon]]) -> str | None:
    """The name of the face that shares most border with this one, if any does."""
    touching = shapely.intersects(face, [other for _, other in named])
    shared = [
        (face.boundary.intersection(other.boundary).length, name)
        for (name, other), touches in zip(named, touching, strict=True)
        if touches
    ]
    length, name = max(shared, default=(0, None))
    return name if length else None
