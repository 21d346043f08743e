"""Steps 7 to 9 together: outlines become regions, with a centre, labels, slots and a shade."""

import numpy as np
import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from fieldpost.atlas.geometry import Label, Region
from fieldpost.atlas.lettering import label_size
from fieldpost.atlas.palette import UNOWNED
from fieldpost.referee.board import Board
from tools.maps.labels import box_at, break_lines, label_beyond_seam, place_label
from tools.maps.paths import to_path
from tools.maps.planar import Points, Shapes, largest
from tools.maps.seeds import BadSeeds, Seeds
from tools.maps.slots import slots
from tools.maps.warp import Warp
from tools.maps.yards import Yards, heart

CLICK_MARGIN = 16


def regions(board: Board, shapes: Shapes, seeds: Seeds, warp: Warp) -> dict[str, Region]:
    yards = Yards(board, shapes, seeds)
    lines = {n: seeds.label_lines.get(n) or break_lines(space) for n, space in board.spaces.items()}
    centres, labels = {}, {}
    for name, tray in seeds.trays.items():
        centres[name] = (_middle(shapes[name]) + tray.offset).round()
        yards.give_tray(name, box_at(centres[name], *tray.size))
    for name, offset in seeds.label_offsets.items():
        box = box_at(_middle(shapes[name]) + offset, *label_size(board[name], lines[name]))
        labels[name] = [Label(box, lines[name])]
        yards.letter(box)

    # Small spaces have the least choice, so they choose first.
    for name in sorted(board.spaces, key=lambda name: shapes[name].area):
        yard = yards.of(name)
        if name not in centres:
            hint = seeds.centres.get(name)
            own = yard.ground if board[name].impassable else yard.ground & yard.free
            centres[name] = warp.point(hint).round() if hint else heart(yard, own)
            if seeds.wraps and centres[name][0] < shapes[name].bounds[0] - seeds.size[0] / 2:
                centres[name][0] += seeds.size[0]
        if name not in labels:
            labels[name] = [place_label(board[name], lines[name], yard, centres[name])]
            if seeds.wraps and shapes[name].bounds[2] > seeds.size[0]:
                labels[name] += label_beyond_seam(board[name], labels[name][0], yard, seeds.size[0])
            for label in labels[name]:
                yards.letter(label.box)

    shades = _shades(board)
    furnished = {}
    for name, space in board.spaces.items():
        shape, centre = shapes[name], centres[name]
        places = [] if space.impassable else slots(yards.of(name), centre)
        if not places and not space.impassable:
            raise BadSeeds(f"{name} has no room for a counter: give it a tray.")
        left, top, right, bottom = shape.bounds
        furnished[name] = Region(
            outline=to_path(shape),
            box=box_at(_middle(shape), right - left, bottom - top),
            centre=whole(centre),
            labels=labels[name],
            slots=places,
            shade=shades.get(name, 0),
            leader=_leader(shape, centre) if name in seeds.trays else None,
            reach=_reach(name, shapes, board) if name in seeds.trays else "",
        )
    return furnished


def whole(point: Points) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _middle(shape: BaseGeometry) -> Points:
    return np.reshape(shape.bounds, (2, 2)).mean(axis=0)  # type: ignore[no-any-return]


def _leader(shape: BaseGeometry, tray: Points) -> tuple[int, int]:
    inland = shape.buffer(-6) or largest(shape).representative_point()
    return whole(shapely.get_coordinates(shapely.shortest_line(inland, Point(tray)))[0])


def _reach(name: str, shapes: Shapes, board: Board) -> str:
    """The land and the water close around it, but no other territory that is in play."""
    around = shapes[name].convex_hull.buffer(CLICK_MARGIN, quad_segs=3)
    others = [shapes[s.name] for s in board.spaces.values() if not s.sea and not s.impassable]
    rivals = [other for other in others if other is not shapes[name] and other.intersects(around)]
    return to_path(largest(around.difference(shapely.union_all(rivals))).simplify(2))


def _shades(board: Board) -> dict[str, int]:
    """Greedy colouring, the territory with most neighbours first."""
    lands = [space for space in board.spaces.values() if not space.sea and not space.impassable]
    shades: dict[str, int] = {}
    for space in sorted(lands, key=lambda space: -len(space.borders)):
        taken = [shades.get(name) for name in space.borders]
        shades[space.name] = min(range(len(UNOWNED.lands)), key=taken.count)
    return shades
