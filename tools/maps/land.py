"""Steps 2 and 3: the land, its islands and its coast."""

from random import Random

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Point, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from tools.maps.planar import Shapes, dissolve, polygons
from tools.maps.seeds import BadSeeds, Inset, Island, Seeds
from tools.maps.warp import Warp

Countries = dict[str, list[Polygon]]

SMOOTHING = 1.4
TOLERANCE = 0.55
SMALLEST_LAKE = 1500
SMALLEST_ISLET = 45


def first_spaces(countries: Countries, seeds: Seeds, warp: Warp) -> Shapes:
    """Modern countries, islands and atolls on the canvas, by the space that they start in."""
    left = {name: list(pieces) for name, pieces in countries.items()}
    for inset in seeds.insets:
        for name in inset.countries:
            left[name] = [_inset(piece, inset) for piece in left.get(name, [])]
    shapes: Shapes = {}
    for island in seeds.islands:
        group = warp.shape(_moved(_take(left, island), island)).buffer(island.grow)
        shapes[island.space] = group.union(shapes.get(island.space, Polygon()))
    for space, atolls in seeds.atolls.items():
        shapes[space] = shapely.union_all([_atoll(warp, *atoll) for atoll in atolls])

    dropped = shapely.union_all([shapely.box(*box) for box in seeds.drop_boxes])
    named = []
    for space, names in seeds.countries.items():
        if unknown := set(names) - set(countries):
            raise BadSeeds(f"Natural Earth has no country {min(unknown)!r}.")
        pieces = (piece for name in names for piece in left[name])
        kept = (piece for piece in pieces if not dropped.contains(piece.centroid))
        named += [(space, part) for piece in kept for part in polygons(warp.shape(piece))]
    named += [(space, part) for space, shape in shapes.items() for part in polygons(shape)]
    return dissolve(named)


def coastline(spaces: Shapes, seeds: Seeds, warp: Warp) -> MultiPolygon:
    """All the land as one smooth shape, with its straits open."""
    land = shapely.union_all(list(spaces.values())).buffer(SMOOTHING, quad_segs=3)
    land = land.buffer(-SMOOTHING, quad_segs=3)
    for strait in seeds.straits:
        channel = LineString(warp.points(np.array(strait.line)))
        land = land.difference(channel.buffer(strait.width / 2))
    land = land.buffer(-SMOOTHING, quad_segs=3).buffer(SMOOTHING, quad_segs=3)
    land = land.simplify(TOLERANCE).intersection(shapely.box(0, 0, *seeds.size))

    wanted = [*seeds.atolls, *(island.space for island in seeds.islands)]
    islets = shapely.union_all([spaces[space] for space in wanted])
    return MultiPolygon(
        [
            Polygon(piece.exterior, [h for h in piece.interiors if Polygon(h).area > SMALLEST_LAKE])
            for piece in polygons(land)
            if piece.area >= (SMALLEST_ISLET if piece.intersects(islets) else seeds.min_island_area)
        ]
    )


def _take(countries: Countries, island: Island) -> MultiPolygon:
    """Removes the island's pieces from their countries."""
    box = shapely.box(*island.box)
    taken = []
    for name in island.countries or countries:
        for piece in list(countries[name]):
            if box.contains(piece) and not any(piece.contains(Point(p)) for p in island.skip):
                countries[name].remove(piece)
                taken.append(piece)
    if not taken:
        raise BadSeeds(f"The box of {island.space} holds no whole island.")
    return MultiPolygon(polygons(shapely.union_all(taken)))


def _inset(piece: Polygon, inset: Inset) -> Polygon:
    scaled = affinity.scale(piece, *inset.scale, origin=inset.at)
    return affinity.translate(scaled, inset.to[0] - inset.at[0], inset.to[1] - inset.at[1])


def _moved(group: BaseGeometry, island: Island) -> BaseGeometry:
    group = affinity.scale(group, island.scale, island.scale)
    centre = group.envelope.centroid
    return affinity.translate(group, island.to[0] - centre.x, island.to[1] - centre.y)


def _atoll(
    warp: Warp, longitude: float, latitude: float, long: float, short: float, turn: float
) -> BaseGeometry:
    chance = Random(f"{longitude} {latitude}")
    angles = np.linspace(0, 2 * np.pi, 13, endpoint=False)
    radii = np.array([chance.uniform(0.8, 1.15) for _ in angles])
    outline = Polygon(
        np.column_stack([long * np.cos(angles), short * np.sin(angles)]) * radii[:, None]
    )
    rounded = outline.buffer(-3).buffer(3)
    return affinity.translate(affinity.rotate(rounded, turn), *warp.point((longitude, latitude)))
