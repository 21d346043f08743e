"""Any space's label, in the lettering of its game."""

from fieldpost.atlas import lettering
from fieldpost.atlas.allied import labels as allied
from fieldpost.atlas.allied.fields import Field
from fieldpost.atlas.geometry import Label
from fieldpost.referee.board import Space


def label_size(space: Space, lines: list[str]) -> tuple[int, int]:
    if isinstance(space, Field):
        return allied.label_size(space)
    return lettering.label_size(space, lines)


def draw_label(space: Space, label: Label, map_width: int) -> str:
    if isinstance(space, Field):
        return allied.draw_label(space, label, map_width)
    return lettering.draw_label(space, label, map_width)
