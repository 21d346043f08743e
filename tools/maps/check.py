"""Step 6: the drawn borders are held to the board's graph."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import shapely
from shapely import LineString, STRtree
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from fieldpost.atlas.geometry import Geometry, Point
from fieldpost.referee.board import Board
from tools.maps.paths import in_tenths
from tools.maps.planar import Shapes, polygons

Pair = frozenset[str]

SHORTEST_BORDER = 25
NEAR = 8


def faults(board: Board, outlines: Mapping[str, str], geometry: Geometry) -> list[str]:
    """Whatever would make a player misread the board."""
    if set(outlines) != set(board.spaces):
        return [f"Not both drawn and on the board: {sorted(set(outlines) ^ set(board.spaces))}"]
    shapes = {name: in_tenths(outline) for name, outline in outlines.items()}
    wanted = {frozenset((s.name, other)) for s in board.spaces.values() for other in s.borders}
    lengths: dict[Pair, float] = defaultdict(float)
    found = []
    for pair, first, second in _close_pairs(shapes, geometry):
        shared = first.intersection(second)
        if shared.area:
            found.append(f"{_both(pair)} overlap")
        elif shared.length:
            lengths[pair] += shared.length / 10

    marked = {_joined(ends, shapes, board, sea=False) for ends in geometry.crossings}
    for pair, canal in board.canals.items():
        ends = geometry.canals.get(canal.name)
        if ends is None or _joined(ends, shapes, board, sea=True) != pair:
            found.append(f"{canal.name} does not join {_both(pair)}")
    drawn, open_borders = set(lengths) | marked, wanted - set(board.canals)
    found += [f"{_both(pair)} should touch" for pair in open_borders - drawn]
    found += [f"{_both(pair)} should not touch" for pair in drawn - open_borders]
    found += [
        f"{_both(pair)} share only {length:.0f} units"
        for pair, length in lengths.items()
        if length < SHORTEST_BORDER and pair in open_borders
    ]
    return sorted(found)


def doubts(board: Board, outlines: Mapping[str, str], geometry: Geometry) -> list[str]:
    """What may be right, but is worth a look at the picture."""
    shapes = {name: in_tenths(outline) for name, outline in outlines.items()}
    found = [
        f"{_both(pair)} are no neighbours, yet {first.distance(second) / 10:.1f} units apart"
        for pair, first, second in _close_pairs(shapes, geometry)
        if max(pair) not in board[min(pair)].borders and not first.intersects(second)
    ]
    for name, shape in shapes.items():
        _, *lesser = sorted(polygons(shape), key=lambda piece: -piece.area)
        if board[name].sea and lesser:
            found.append(f"{name} is in {len(lesser) + 1} pieces")
        elif lesser:
            others = [s for other, s in shapes.items() if other != name and not board[other].sea]
            if any(shapely.intersects(piece, others).any() for piece in lesser):
                found.append(f"{name} has an exclave")
    return sorted(found)


def _close_pairs(
    shapes: Shapes, geometry: Geometry
) -> Iterator[tuple[Pair, BaseGeometry, BaseGeometry]]:
    names, fixed = list(shapes), list(shapes.values())
    tree = STRtree(fixed)
    for lap in (0, geometry.size[0] * 10) if geometry.wraps else (0,):
        moved = [translate(shape, lap) for shape in fixed]
        for a, b in tree.query(moved, "dwithin", distance=NEAR * 10).T:
            if a < b or (lap and a != b):
                yield frozenset((names[a], names[b])), moved[a], fixed[b]


def _joined(ends: tuple[Point, Point], shapes: Shapes, board: Board, *, sea: bool) -> Pair:
    """The sea zones, or the territories, in which a mark ends."""
    tips = LineString([(x * 10, y * 10) for x, y in ends]).boundary
    return frozenset(
        n for n, shape in shapes.items() if board[n].sea == sea and shape.intersects(tips)
    )


def _both(pair: Pair) -> str:
    return " and ".join(sorted(pair))
