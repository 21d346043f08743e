"""The map without units. It is styled by attributes alone, which a strict page policy allows."""

from collections.abc import Mapping
from html import escape

from fieldpost.atlas.allied.fields import ALLIED
from fieldpost.atlas.boards import board_of
from fieldpost.atlas.geometry import Geometry, Point, Region, load_geometry
from fieldpost.atlas.labels import draw_label
from fieldpost.atlas.lettering import FONTS, INK, NAME_SIZE
from fieldpost.atlas.palette import NEUTRAL, colours_of
from fieldpost.referee.board import Board, Space

FROZEN_SEA = "#c3d7de"
HATCHING = (
    '<pattern id="map-neutral" width="11" height="11" patternUnits="userSpaceOnUse"'
    ' patternTransform="rotate(45)"><path d="M0 0h11v11H0z" fill="{}"/>'
    '<path d="M4 0h1.6v11H4z" fill="{}"/></pattern>'
)
PARCHMENT = ("#e9e1c9", "#cfc3a2")
GREY = ("#d4d4d1", "#b9b9b6")
"""Beside Allied's Yellow, parchment would look owned."""


def base_svg(board_name: str) -> str:
    """The map in the colours of the set-up. Every space is a path with `data-space`."""
    geometry = load_geometry(board_name)
    width, height = geometry.size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f"<desc>{escape(geometry.credit)}</desc>{draw_base(board_name, {})}</svg>"
    )


def draw_base(board_name: str, owners: Mapping[str, str | None], arrows: str = "") -> str:
    """The map's elements. A space that `owners` leaves out has its owner of the set-up.

    Arrows pass beneath the labels.
    """
    board, geometry = board_of(board_name), load_geometry(board_name)
    width, height = geometry.size
    spaces = [(board[name], region) for name, region in geometry.regions.items()]
    paths = {s: _space(s, region, geometry, _fill(s, region, owners)) for s, region in spaces}
    zones = (path for space, path in paths.items() if space.sea)
    lands = (path for space, path in paths.items() if not space.sea)
    shallows = (f'<path d="{band}"/>' for band in geometry.shallows)
    labels = (draw_label(s, label, width) for s, region in spaces for label in region.labels)
    hatching = HATCHING.format(*(GREY if board_name == ALLIED else PARCHMENT))
    return "\n".join(
        [
            f'<defs>{hatching}</defs><path d="M0 0h{width}v{height}H0z" fill="{FROZEN_SEA}"/>',
            '<g fill-rule="evenodd" stroke-linejoin="round">',
            '<g stroke="#cfe5ee" stroke-width="2.2">',
            *zones,
            '</g><g fill="#d9f3f7" fill-opacity=".11" pointer-events="none">',
            *shallows,
            f'</g><path d="{geometry.scenery}" fill="#b9c8c9" stroke="#7f969e"/>',
            '<g stroke="#352c22" stroke-width="1.9">',
            *lands,
            '</g></g><g pointer-events="none" stroke-linejoin="round">',
            *(_canal(board, name, *ends) for name, ends in geometry.canals.items()),
            *(_crossing(*ends) for ends in geometry.crossings),
            arrows,
            f'<g font-family="{FONTS}" font-size="{NAME_SIZE}" text-anchor="middle" fill="{INK}"'
            ' paint-order="stroke" text-rendering="geometricPrecision">',
            *labels,
            "</g></g>",
        ]
    )


def _fill(space: Space, region: Region, owners: Mapping[str, str | None]) -> str:
    owner = owners.get(space.name, space.owner)
    if space.sea:
        return colours_of(owner).convoy
    return colours_of(owner).lands[region.shade] if owner else NEUTRAL


def _space(space: Space, region: Region, geometry: Geometry, fill: str) -> str:
    outline, width = region.outline, geometry.size[0]
    if geometry.wraps and region.box[0] + region.box[2] > width:
        # Drawn whole on both sides and cut off by the frame, so that the seam is never stroked.
        outline += _shifted(outline, -width)
    return f'<path data-space="{escape(space.name)}" fill="{fill}" d="{outline}"/>'


def _shifted(outline: str, by: int) -> str:
    """Each ring has one absolute point, its first."""
    rings = (ring.split(" ", 1) for ring in outline.split("M")[1:])
    return "".join(f"M{float(x) + by:.1f} {rest}" for x, rest in rings)


def _canal(board: Board, name: str, start: Point, end: Point) -> str:
    """One that needs a territory which nobody can take is barred."""
    line = "M{} {}L{} {}".format(*start, *end)
    needs = (need for canal in board.canals.values() if canal.name == name for need in canal.needs)
    bar = (
        f'<g transform="translate({(start[0] + end[0]) // 2} {(start[1] + end[1]) // 2})">'
        f'<circle r="13" fill="#b3261c" stroke="{INK}" stroke-width="1.5"/>'
        '<path d="M-8.5 0h17" stroke="#fff" stroke-width="5"/></g>'
    )
    return (
        f'<g data-canal="{escape(name)}"><path d="{line}" stroke="{INK}" stroke-width="13"/>'
        f'<path d="{line}" stroke="#bfe6f5" stroke-width="7" stroke-linecap="round"/>'
        f"{bar if any(board[need].impassable for need in needs) else ''}</g>"
    )


def _crossing(start: Point, end: Point) -> str:
    line = "M{} {}L{} {}".format(*start, *end)
    return f'<path d="{line}" stroke="{INK}" stroke-width="5" stroke-dasharray="6 4"/>'
