"""A round's moves as arrows. They take the same ways as those of the map component."""

from itertools import pairwise
from math import atan2, degrees, dist

from fieldpost.atlas.geometry import Geometry, Region
from fieldpost.atlas.lettering import INK
from fieldpost.atlas.palette import colours_of
from fieldpost.atlas.picture import slots_for
from fieldpost.tables.simultaneous import Arrow

Spot = tuple[float, float]

BOW = 0.13
"""A straight step bows to its left, so that opposite moves do not hide each other."""
CORNER = 90
LARGEST_COUNTER = 78
CLEARANCE = 46
"""How far from the middle of a counter an arrow ends."""
HEAD = 30
ATTACK = "#ff4f3d"
_HEADS = {
    "move": "M30 0-6 18 0 0-6-18z",
    "attack": "M32 0-9 24 0 0-9-24z",
    "bombard": "M32 0l-12 5 6 12-13-4-5 13-5-13-13 4 6-12-12-5 12-5-6-12 13 4 5-13 5 13 13-4-6 12z",
}


def draw_arrow(arrow: Arrow, geometry: Geometry) -> str:
    points = _way(arrow.route, geometry)
    if len(points) < 2:
        return ""
    first, *bends, last = points
    start = _toward(first, bends[0], CLEARANCE, 0.7)
    neck = _toward(last, bends[-1], CLEARANCE + HEAD, 0.9)
    heading = degrees(atan2(last[1] - neck[1], last[0] - neck[0]))
    colours = colours_of(arrow.seat)
    dashes = ' stroke-dasharray="16 20"' if arrow.failed else ""
    shaft = f'd="{_curve([start, *bends, neck])}" fill="none" stroke-linecap="round"{dashes}'
    return (
        f'<g data-arrow="{" ".join(arrow.route)}" stroke="{INK}" stroke-linejoin="round">'
        f'<path {shaft} stroke-width="14"/><path {shaft} stroke="{colours.bright}"'
        f' stroke-width="8"/><circle r="10" transform="translate({_at(start)})"'
        f' fill="{colours.counter}" stroke-width="2"/><path d="{_HEADS[arrow.kind]}"'
        f' fill="{colours.bright if arrow.kind == "move" else ATTACK}" stroke-width="3"'
        f' transform="translate({_at(neck)}) rotate({heading:.0f})"/></g>'
    )


def _way(route: tuple[str, ...], geometry: Geometry) -> list[Spot]:
    """Counters and the gates between them, each on the lap nearest to the one before."""
    regions, width = geometry.regions, geometry.size[0]
    points: list[Spot] = [_post(regions[code]) for code in route[:1]]
    for here, there in pairwise(route):
        if here == there:
            continue
        gate = regions[here].gates.get(there) or regions[there].gates.get(here)
        for x, y in filter(None, (gate, _post(regions[there]))):
            points.append((x + round((points[-1][0] - x) / width) * width, y))
    if len(points) == 2:
        (x1, y1), (x2, y2) = points
        points.insert(1, ((x1 + x2) / 2 + (y2 - y1) * BOW, (y1 + y2) / 2 - (x2 - x1) * BOW))
    return points


def _post(region: Region) -> Spot:
    """Where a lone counter stands, which in a cramped field is not quite the centre."""
    return slots_for(region, 1, LARGEST_COUNTER)[0][:2]


def _toward(start: Spot, end: Spot, length: float, most: float) -> Spot:
    """So far along, but no more than the share `most` of the way."""
    share = min(most, length / dist(start, end))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _curve(points: list[Spot]) -> str:
    corners = (
        f"L{_at(_toward(at, before, CORNER, 0.5))}Q{_at(at)} {_at(_toward(at, after, CORNER, 0.5))}"
        for before, at, after in zip(points, points[1:], points[2:], strict=False)
    )
    return f"M{_at(points[0])}{''.join(corners)}L{_at(points[-1])}"


def _at(spot: Spot) -> str:
    return f"{spot[0]:.0f} {spot[1]:.0f}"
