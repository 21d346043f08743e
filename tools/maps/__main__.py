"""`python -m tools.maps BOARD` builds a map, stores it, and says what is wrong with it."""

import argparse
import sys
from pathlib import Path

from fieldpost.atlas import draw_png
from fieldpost.atlas.boards import board_of
from fieldpost.atlas.geometry import geometry_path
from tools.maps.build import build, stored
from tools.maps.check import doubts, faults
from tools.maps.seeds import BOARDS, BadSeeds, load_seeds


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.maps", description=__doc__)
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("--picture", type=Path, metavar="FILE.png", help="also draw the map")
    arguments = parser.parse_args()
    try:
        seeds = load_seeds(board_of(arguments.board).map)
        board = board_of(seeds.board)
        geometry = build(board, seeds)
    except BadSeeds as error:
        print(error, file=sys.stderr)
        return 2

    # Stored even when faulty: the picture is the quickest way to see why.
    geometry_path(board.name).write_bytes(stored(geometry))
    if arguments.picture:
        arguments.picture.write_bytes(draw_png(arguments.board, {}, {}))
    outlines = {name: region.outline for name, region in geometry.regions.items()}
    for doubt in doubts(board, outlines, geometry):
        print(f"Look: {doubt}")
    for fault in (found := faults(board, outlines, geometry)):
        print(f"Fault: {fault}")
    print(f"{len(outlines)} spaces, {len(found)} faults.")
    return 1 if found else 0


sys.exit(main())
