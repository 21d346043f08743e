"""What the browser needs beside the drawn map."""

import msgspec

from fieldpost.atlas.allied.fields import ALLIED, field_of
from fieldpost.atlas.allied.labels import PIECE, anchors
from fieldpost.atlas.art import drawn
from fieldpost.atlas.boards import board_of
from fieldpost.atlas.geometry import COUNTER_SHAPE, load_geometry
from fieldpost.atlas.palette import NEUTRAL, OTHER, POWERS, SEATS, UNOWNED
from fieldpost.atlas.room import with_room


def layout_json(board_name: str) -> str:
    """The `Layout` of the map component's `types.js`."""
    board, geometry = board_of(board_name), load_geometry(board_name)
    spaces: dict[str, dict[str, object]] = {
        name: {
            "sea": board[name].sea,
            "impassable": board[name].impassable,
            "box": region.box,
            "centre": region.centre,
            "label": region.labels[0].box,
            "shade": region.shade,
            "slots": with_room(geometry, name).slots,
            "leader": region.leader,
            "reach": region.reach,
            "gates": region.gates,
        }
        for name, region in geometry.regions.items()
    }
    if board_name == ALLIED:
        for code, region in geometry.regions.items():
            field = field_of(code)
            spaces[code]["name"] = field.title
            if not field.sea:
                spaces[code]["anchors"] = {"size": PIECE} | anchors(
                    field, region.labels[0]
                )._asdict()
    # What most spaces lack is left out, to keep the page small.
    for space in spaces.values():
        for key in ("sea", "impassable", "leader", "reach", "gates"):
            if not space[key]:
                del space[key]
    palette = SEATS if board_name == ALLIED else POWERS
    layout = {
        "size": geometry.size,
        "wraps": geometry.wraps,
        "counterShape": COUNTER_SHAPE,
        "palette": {power: colours._asdict() for power, colours in palette.items()},
        "kinds": drawn("unit"),
        "other": OTHER._asdict(),
        "unowned": UNOWNED._asdict(),
        "neutral": NEUTRAL,
        "spaces": spaces,
    }
    return msgspec.json.encode(layout).decode()
