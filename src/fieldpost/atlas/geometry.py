"""A built map, as stored in `maps/`. Lengths are canvas units, and y runs downward."""

from functools import cache
from pathlib import Path

import msgspec

from fieldpost.atlas.boards import board_of

Point = tuple[int, int]
Box = tuple[int, int, int, int]
"""Left, top, width, height."""

COUNTER_SHAPE = 10 / 13
"""The height of a counter's slot, over its width."""


class Label(msgspec.Struct, frozen=True, omit_defaults=True):
    box: Box
    lines: list[str]
    leader: Point | None = None
    """For a label on a card at sea: the point of its land that the card is tied to."""


class Slots(msgspec.Struct, frozen=True):
    """Places for counters of one size, the best first."""

    width: int
    offsets: list[int]
    """x, y, x, y…: from the centre of the space to the centre of each slot."""


class Region(msgspec.Struct, frozen=True, omit_defaults=True):
    """How one space is drawn. One that the seam cuts is whole, and overhangs the east."""

    outline: str
    box: Box
    centre: Point
    labels: list[Label]
    slots: list[Slots] = []
    """Largest counters first. No slot of any size overlaps a label or another space's slot."""
    shade: int = 0
    """Differs between neighbouring territories, so that one power's lands can be told apart."""
    leader: Point | None = None
    """For a space whose counters stand offshore: the point of its land that they are tied to."""
    reach: str = ""
    """For such a space, a larger outline to click on."""
    gates: dict[str, Point] = {}
    """Where an arrow to a neighbour bends. Only one of the two spaces lists it."""


class Geometry(msgspec.Struct, frozen=True):
    credit: str
    size: Point
    wraps: bool
    regions: dict[str, Region]
    scenery: str
    shallows: list[str]
    """Bands of water along the coasts, widest first."""
    canals: dict[str, tuple[Point, Point]]
    crossings: list[tuple[Point, Point]]
    """Marks for borders that cannot be drawn as a shared line."""


def geometry_path(board_name: str) -> Path:
    """Scenarios that are played on one map share its file."""
    return Path(__file__).with_name("maps") / f"{board_of(board_name).map}.json"


@cache
def load_geometry(board_name: str) -> Geometry:
    return msgspec.json.decode(geometry_path(board_name).read_bytes(), type=Geometry)
