"""Step 5: the water is divided into sea zones."""

from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString, Point, Polygon, STRtree
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from tools.maps.planar import (
    GRID,
    Points,
    Shapes,
    dissolve,
    faces,
    groups,
    longest_neighbour,
    polygons,
)
from tools.maps.seeds import BadSeeds, Pair, Pin, Seeds
from tools.maps.warp import Warp

POCKET = 1500
PIN_CLEARANCE = 5


def all_spaces(territories: Shapes, seeds: Seeds, warp: Warp) -> Shapes:
    """Territories and sea zones. A zone that the seam cuts is whole, and overhangs the east."""
    width, height = seeds.size
    frame = shapely.box(0, 0, width, height)
    drawn = _sea_lines(territories, seeds, warp)
    if seeds.wraps:
        drawn += [translate(line, -width) for line in drawn]
    borders = [shape.boundary for shape in territories.values()]
    borders += [frame.boundary, *(line.intersection(frame) for line in drawn)]

    names = list(territories)
    tree = STRtree(list(territories.values()))
    ashore, waters = [], []
    for face in faces(borders):
        if len(found := tree.query(face.representative_point(), "within")):
            ashore.append((names[found[0]], face))
        else:
            waters.append(face)
    if seeds.wraps:
        waters = _joined_across_seam(waters, width)
    return dissolve(ashore + _zones(waters, seeds, warp))


def _sea_lines(territories: Shapes, seeds: Seeds, warp: Warp) -> list[LineString]:
    land = shapely.union_all(list(territories.values()))
    upright = _upright_points(seeds, warp)
    drawn = []
    for line in seeds.sea_lines:
        points: list[Points] = []
        for point in line:
            if not isinstance(point, Pin):
                points.append(upright[point])
                continue
            shore, offshore = _pin(point, territories, land, seeds, warp)
            points += [offshore, shore] if points else [shore, offshore]
        drawn.append(LineString(points))
    return drawn


def _upright_points(seeds: Seeds, warp: Warp) -> dict[Pair, Points]:
    """The lines' points on the canvas, with meridians and parallels straight despite the lenses."""
    given = sorted({p for line in seeds.sea_lines for p in line if not isinstance(p, Pin)})
    steps = [
        (given.index(a), given.index(b))
        for line in seeds.sea_lines
        for a, b in pairwise(line)
        if not isinstance(a, Pin) and not isinstance(b, Pin)
    ]
    points = warp.points(np.array(given))
    for axis in (0, 1):
        run = groups(len(given), [(a, b) for a, b in steps if given[a][axis] == given[b][axis]])
        points[:, axis] = (np.bincount(run, points[:, axis]) / np.bincount(run))[run]
    return dict(zip(given, points.round(), strict=True))


def _pin(
    pin: Pin, territories: Shapes, land: BaseGeometry, seeds: Seeds, warp: Warp
) -> tuple[Points, Points]:
    """Where two territories meet the coast, and a point of open water just off it."""
    first, second, coast = (
        {(x, y) for x, y in shapely.get_coordinates(shape)}
        for shape in (*(territories[name] for name in pin.pin), land)
    )
    if not first & second & coast:
        raise BadSeeds(f"{pin.pin[0]} and {pin.pin[1]} do not meet on a coast.")
    near = warp.point(pin.near)
    lap = np.array([near[0] // seeds.size[0] * seeds.size[0] if seeds.wraps else 0, 0])
    meetings = np.array(sorted(first & second & coast))
    shore = meetings[np.linalg.norm(meetings + lap - near, axis=1).argmin()]
    angles = np.linspace(0, 2 * np.pi, 36, endpoint=False)
    around = shore + PIN_CLEARANCE * np.column_stack([np.cos(angles), np.sin(angles)])
    return shore + lap, around[shapely.distance(shapely.points(around), land).argmax()] + lap


def _joined_across_seam(waters: list[Polygon], width: int) -> list[Polygon]:
    west = [face for face in waters if face.bounds[0] == 0]
    east = [face for face in waters if face.bounds[2] == width]
    seam = [shapely.set_precision(translate(face, width), GRID) for face in west] + east
    pairs = [
        (a, b)
        for a in range(len(west))
        for b in range(len(west), len(seam))
        if seam[a].intersection(seam[b]).length > 1
    ]
    group = groups(len(seam), pairs)
    joined = dissolve((str(number), face) for number, face in zip(group, seam, strict=True))
    whole = [face for face in waters if face not in west and face not in east]
    return whole + [piece for shape in joined.values() for piece in polygons(shape)]


def _zones(waters: list[Polygon], seeds: Seeds, warp: Warp) -> list[tuple[str, Polygon]]:
    """Names the faces. Large ones without a seed belong to no space, and are left out."""
    laps = (0, seeds.size[0], -seeds.size[0]) if seeds.wraps else (0,)
    tree = STRtree(waters)
    names: dict[int, str] = {}
    for zone, seed in seeds.sea_seeds.items():
        x, y = warp.point(seed)
        found = tree.query(shapely.union_all([Point(x + lap, y) for lap in laps]), "intersects")
        if not len(found):
            raise BadSeeds(f"The seed of {zone} is not in water.")
        if names.setdefault(found[0], zone) != zone:
            raise BadSeeds(f"No line parts {zone} from {names[found[0]]}.")
    zones = [(zone, waters[index]) for index, zone in names.items()]
    pockets = [face for i, face in enumerate(waters) if i not in names and face.area < POCKET]
    return zones + [(name, face) for face in pockets if (name := longest_neighbour(face, zones))]
