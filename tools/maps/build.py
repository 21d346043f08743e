"""The steps in order, from seeds to the stored geometry."""

import msgspec
import shapely
from shapely import Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from fieldpost.atlas.geometry import Geometry, Point
from fieldpost.referee.board import Board
from tools.maps.borders import territories
from tools.maps.earth import read_countries
from tools.maps.furnish import regions, whole
from tools.maps.land import coastline, first_spaces
from tools.maps.paths import to_path
from tools.maps.sea import all_spaces
from tools.maps.seeds import SCENERY, BadSeeds, Pair, Seeds
from tools.maps.warp import Warp

CREDIT = "Coastlines and borders from Natural Earth (public domain), redrawn for play."
SHALLOWS = (24, 14, 6)


def build(board: Board, seeds: Seeds) -> Geometry:
    warp = Warp(seeds)
    first = first_spaces(read_countries(warp.west), seeds, warp)
    land = coastline(first, seeds, warp)
    shapes = all_spaces(territories(first, land, seeds, warp), seeds, warp)
    scenery = shapes.pop(SCENERY, Polygon())
    if odd := set(shapes) ^ set(board.spaces):
        raise BadSeeds(f"Not both drawn and on the board: {', '.join(sorted(odd))}.")

    def mark(ends: tuple[Pair, Pair]) -> tuple[Point, Point]:
        return whole(warp.point(ends[0])), whole(warp.point(ends[1]))

    return Geometry(
        credit=CREDIT,
        size=seeds.size,
        wraps=seeds.wraps,
        regions=regions(board, shapes, seeds, warp),
        scenery=to_path(scenery),
        shallows=[_shallows(land, depth, seeds) for depth in SHALLOWS],
        canals={name: mark(ends) for name, ends in seeds.canals.items()},
        crossings=[mark(ends) for ends in seeds.crossings],
    )


def stored(geometry: Geometry) -> bytes:
    """One region a line, so that a diff shows which spaces changed."""
    text = msgspec.json.encode(geometry)
    for key in (*geometry.regions, "scenery", "shallows", "canals"):
        quoted = msgspec.json.encode(key) + b":"
        text = text.replace(quoted, b"\n" + quoted, 1)
    return text + b"\n"


def _shallows(land: BaseGeometry, depth: int, seeds: Seeds) -> str:
    """A filled band, since a blur or a wide stroke would make the browser paint slowly."""
    width, height = seeds.size
    band = land.simplify(2).buffer(depth + 6, quad_segs=4).buffer(-6, quad_segs=4)
    if seeds.wraps:
        band = shapely.union_all([translate(band, lap) for lap in (-width, 0, width)])
    band = band.intersection(shapely.box(0, 0, width, height))
    return to_path(shapely.set_precision(band.simplify(1.3), 1))
