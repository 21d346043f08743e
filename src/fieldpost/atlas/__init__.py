"""Maps: the drawn board for the browser, and positions as pictures."""

from fieldpost.atlas.allied.picture import draw_allied_png
from fieldpost.atlas.art import units_svg
from fieldpost.atlas.base import base_svg
from fieldpost.atlas.layout import layout_json
from fieldpost.atlas.picture import draw_png

__all__ = ["base_svg", "draw_allied_png", "draw_png", "layout_json", "units_svg"]
