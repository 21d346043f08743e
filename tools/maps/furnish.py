"""Steps 7 to 10 together: outlines become regions, with a centre, labels, slots and a shade."""

import numpy as np
import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from fieldpost.atlas.geometry import COUNTER_SHAPE, Label, Region, Slots
from fieldpost.atlas.labels import label_size
from fieldpost.atlas.palette import UNOWNED
from fieldpost.referee.board import Board, Space
from tools.maps.gates import gates
from tools.maps.labels import box_at, break_lines, label_beyond_seam, place_label
from tools.maps.paths import to_path
from tools.maps.planar import Points, Shapes, largest
from tools.maps.seeds import BadSeeds, Seeds
from tools.maps.slots import slots
from tools.maps.warp import Warp
from tools.maps.yards import Yards, heart

CLICK_MARGIN = 16
SHORTEST_LEADER = 30


def regions(board: Board, shapes: Shapes, seeds: Seeds, warp: Warp) -> dict[str, Region]:
    yards = Yards(board, shapes, seeds)
    for name, tray in seeds.trays.items():
        yards.give_tray(name, box_at(_middle(shapes[name]).round() + tray.offset, *tray.size))
    centres = {
        name: _centre(space, shapes, yards, seeds, warp) for name, space in board.spaces.items()
    }
    labels = _labels(board, shapes, centres, yards, seeds)
    places = _slots(board, centres, yards, seeds.size[0])
    shades = _shades(board)

    def region(name: str) -> Region:
        shape, offshore = shapes[name], name in seeds.trays
        left, top, right, bottom = shape.bounds
        bends = gates(name, board, shapes, centres, seeds, warp)
        return Region(
            outline=to_path(shape),
            box=box_at(_middle(shape), right - left, bottom - top),
            centre=whole(centres[name]),
            labels=labels[name],
            slots=places.get(name, []),
            shade=shades.get(name, 0),
            leader=_leader(shape, centres[name]) if offshore else None,
            reach=_reach(name, shapes, board) if offshore else "",
            gates={other: whole(point) for other, point in bends.items()},
        )

    return {name: region(name) for name in board.spaces}


def _centre(space: Space, shapes: Shapes, yards: Yards, seeds: Seeds, warp: Warp) -> Points:
    shape = shapes[space.name]
    if tray := seeds.trays.get(space.name):
        return _middle(shape).round() + np.array(tray.offset, dtype=np.float64)
    if hint := seeds.centres.get(space.name):
        centre = warp.point(hint).round()
        if seeds.wraps:
            centre[0] += round((_middle(shape)[0] - centre[0]) / seeds.size[0]) * seeds.size[0]
        return centre
    yard = yards.of(space.name)
    return heart(yard, yard.ground if space.impassable else yard.ground & yard.free)


def _labels(
    board: Board, shapes: Shapes, centres: dict[str, Points], yards: Yards, seeds: Seeds
) -> dict[str, list[Label]]:
    labels = {}
    # Those that the seeds fix come first; then small spaces, which have the least choice.
    for name in sorted(board.spaces, key=lambda n: (n not in seeds.label_offsets, shapes[n].area)):
        space, yard = board[name], yards.of(name)
        lines = seeds.label_lines.get(name) or break_lines(space)
        if offset := seeds.label_offsets.get(name):
            label = Label(box_at(_middle(shapes[name]) + offset, *label_size(space, lines)), lines)
        else:
            label = place_label(space, lines, yard, centres[name])
        if name in seeds.cards:
            label = _on_card(label, shapes[name])
        labels[name] = [label]
        if seeds.wraps and shapes[name].bounds[2] > seeds.size[0]:
            labels[name] += label_beyond_seam(space, label, yard, seeds.size[0])
        for label in labels[name]:
            yards.letter(label.box)
    return labels


def _on_card(label: Label, land: BaseGeometry) -> Label:
    left, top, width, height = label.box
    card = shapely.box(left, top, left + width, top + height)
    tied_to = _leader(land.difference(card.buffer(SHORTEST_LEADER)), _middle(card))
    return Label(label.box, label.lines, tied_to)


def _slots(
    board: Board, centres: dict[str, Points], yards: Yards, seam: int
) -> dict[str, list[Slots]]:
    """Territories go first, and hand back to the sea whatever they do not use."""
    places = {}
    for space in sorted(board.spaces.values(), key=lambda space: space.sea):
        if space.impassable:
            continue
        name = space.name
        # On one side of the seam only, or the whole world in view would part them.
        yard = yards.of(name).half(seam, east=centres[name][0] >= seam)
        places[name] = slots(yard, centres[name])
        if not places[name]:
            raise BadSeeds(f"{name} has no room for a counter: give it a tray.")
        used = (
            box_at(centres[name] + offset, size.width, size.width * COUNTER_SHAPE)
            for size in places[name]
            for offset in np.reshape(size.offsets, (-1, 2))
        )
        yards.keep_only(name, used)
    return places


def whole(point: Points) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _middle(shape: BaseGeometry) -> Points:
    left, top, right, bottom = shape.bounds
    return np.array([(left + right) / 2, (top + bottom) / 2])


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
