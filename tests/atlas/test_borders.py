"""The borders that players see are the borders that the referee knows."""

from dataclasses import replace
from xml.etree import ElementTree

import msgspec
import pytest
from shapely import box
from shapely.affinity import scale, translate

from fieldpost.atlas import base_svg
from fieldpost.atlas.boards import board_of
from fieldpost.atlas.geometry import load_geometry
from fieldpost.referee.board import Board, load_board
from tools.maps.check import faults
from tools.maps.paths import in_tenths, to_path

REVISED = load_board("revised")
GEOMETRY = load_geometry("revised")
OUTLINES = {name: region.outline for name, region in GEOMETRY.regions.items()}


def toggled(board: Board, first: str, second: str) -> Board:
    """The board with one border added or taken away."""
    spaces = dict(board.spaces)
    for here, there in ((first, second), (second, first)):
        spaces[here] = replace(board[here], borders=tuple(set(board[here].borders) ^ {there}))
    return replace(board, spaces=spaces)


def test_drawn_borders_match_the_graph(board: str) -> None:
    paths = ElementTree.fromstring(base_svg(board)).iterfind(".//*[@data-space]")
    drawn = {path.attrib["data-space"]: path.attrib["d"] for path in paths}
    assert faults(board_of(board), drawn, load_geometry(board)) == []


@pytest.mark.parametrize(
    ("first", "second", "fault"),
    [
        ("Germany", "Russia", "should touch"),
        ("Balkans", "Germany", "should not touch"),
        ("Libya", "SZ 13", "should touch"),  # They meet at a corner, which is no border.
        ("Alaska", "SZ 63", "should not touch"),  # Across the seam.
    ],
)
def test_a_different_graph_is_noticed(first: str, second: str, fault: str) -> None:
    board = toggled(REVISED, first, second)
    assert faults(board, OUTLINES, GEOMETRY) == [f"{first} and {second} {fault}"]


def test_a_misplaced_island_is_noticed() -> None:
    adrift = translate(scale(in_tenths(OUTLINES["Midway"]), 0.1, 0.1, origin=(0, 0)), -250)
    assert faults(REVISED, OUTLINES | {"Midway": to_path(adrift)}, GEOMETRY) == [
        "Midway and SZ 56 should touch",
        "Midway and SZ 57 overlap",
    ]


def test_a_missing_canal_is_noticed() -> None:
    canals = {"Suez Canal": GEOMETRY.canals["Suez Canal"]}
    geometry = msgspec.structs.replace(GEOMETRY, canals=canals)
    assert faults(REVISED, OUTLINES, geometry) == ["Panama Canal does not join SZ 19 and SZ 20"]


def test_a_marked_crossing_counts_as_a_border() -> None:
    ends = (GEOMETRY.regions["Germany"].centre, GEOMETRY.regions["Russia"].centre)
    geometry = msgspec.structs.replace(GEOMETRY, crossings=[ends])
    assert faults(toggled(REVISED, "Germany", "Russia"), OUTLINES, geometry) == []


def test_a_path_keeps_tenths_and_holes() -> None:
    lake = box(0.1, -0.3, 40.5, 20).difference(box(10, 0.2, 10.4, 9.9))
    assert in_tenths(to_path(lake)).equals(box(1, -3, 405, 200).difference(box(100, 2, 104, 99)))
