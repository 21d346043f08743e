"""What the browser needs beside the drawn map."""

from functools import cache
from pathlib import Path

import msgspec

from fieldpost.atlas.geometry import COUNTER_SHAPE, load_geometry
from fieldpost.atlas.palette import NEUTRAL, POWERS, UNOWNED
from fieldpost.referee.board import load_board


def layout_json(board_name: str) -> str:
    """The `Layout` of the map component's `types.js`."""
    board, geometry = load_board(board_name), load_geometry(board_name)
    spaces = {
        name: {
            "sea": board[name].sea,
            "impassable": board[name].impassable,
            "box": region.box,
            "centre": region.centre,
            "label": region.labels[0].box,
            "shade": region.shade,
            "slots": region.slots,
            "leader": region.leader,
            "reach": region.reach,
            "gates": region.gates,
        }
        for name, region in geometry.regions.items()
    }
    layout = {
        "size": geometry.size,
        "wraps": geometry.wraps,
        "counterShape": COUNTER_SHAPE,
        "palette": {power: colours._asdict() for power, colours in POWERS.items()},
        "unowned": UNOWNED._asdict(),
        "neutral": NEUTRAL,
        "spaces": spaces,
    }
    return msgspec.json.encode(layout).decode()


@cache
def units_svg() -> str:
    """A symbol for each kind of unit (`unit-inf`) and for each power (`mark-USSR`)."""
    return (Path(__file__).with_name("art") / "units.svg").read_text("utf-8")
