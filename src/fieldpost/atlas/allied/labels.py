"""A field's label. A province's is a small table, with a row of two spaces for each city."""

from typing import NamedTuple

from fieldpost.atlas.allied.fields import Field
from fieldpost.atlas.geometry import Box, Label, Point
from fieldpost.atlas.lettering import HALO, INK, ems, text

CODE_SIZE = 32
NAME_SIZE = 21
CITY_SIZE = 18
HEAD = 56
ROW = 32
PIECE = 29
"""The width and height of a civilian, a building or a capital's mark."""
MARGIN = 6
BESIDE_SPACES = 2 * ROW + 3
NARROWEST = 183
"""Holds the code, the yields and a capital's mark, and the longest name of a bonus."""

FARMLAND = "#dff0b4"
STEEL = "#39434e"
_COG = (
    f'<circle r="14" fill="none" stroke="{STEEL}" stroke-width="5" stroke-dasharray="5.5 3.296"/>'
    f'<circle r="13" fill="{STEEL}"/>'
)
_COIN = f'<circle r="14" fill="{FARMLAND}" stroke="{INK}" stroke-width="1.5"/>'


class Anchors(NamedTuple):
    """The centres of a province's pieces. Each list has one more than it has cities."""

    civilians: list[Point]
    buildings: list[Point]
    capital: Point
    bonus: Box
    """The last row. A bonus that adds a space shares the row with it."""


def anchors(province: Field, label: Label) -> Anchors:
    left, top, width, _ = label.box
    rows = [top + HEAD + ROW * row + ROW // 2 for row in range(len(province.cities) + 1)]
    return Anchors(
        civilians=[(left + ROW // 2, y) for y in rows],
        buildings=[(left + ROW + ROW // 2, y) for y in rows],
        capital=(left + NARROWEST - ROW // 2, top + ROW // 2),
        bonus=(left, rows[-1] - ROW // 2, width, ROW),
    )


def label_size(field: Field) -> tuple[int, int]:
    name = round(ems(field.title) * NAME_SIZE)
    if field.sea:
        return name, HEAD
    cities = BESIDE_SPACES + round(max(map(ems, field.cities)) * CITY_SIZE * 0.97)
    return max(NARROWEST, name, cities), HEAD + ROW * (len(field.cities) + 1)


def draw_label(field: Field, label: Label, map_width: int) -> str:
    left, top, width, _ = label.box
    if field.sea:
        middle = (left + width // 2) % map_width
        return (
            '<g font-style="italic" fill="#e4f1f6">'
            + text([field.name], middle, top + 27, 0, f'font-size="{CODE_SIZE}" font-weight="700"')
            + text([field.title], middle, top + 50, 0, f'font-size="{NAME_SIZE}"')
            + "</g>"
        )
    at = anchors(field, label)
    return "".join(
        [
            _card(label.box, label.leader) if label.leader else "",
            f'<g text-anchor="start" {HALO}>',
            text([field.name], left, top + 27, 0, f'font-size="{CODE_SIZE}"'),
            text([field.title], left, top + 50, 0, f'font-size="{NAME_SIZE}"'),
            f'<g font-size="{CITY_SIZE}" font-style="italic">',
            *(
                text([city], left + BESIDE_SPACES, y + 6, 0, "")
                for city, (_, y) in zip(field.cities, at.civilians, strict=False)
            ),
            "</g></g>",
            nutrition_coin(str(field.nutrition), left + 94, top + 16),
            industry_cog(str(field.industry), left + 128, top + 16),
            *map(work_space, at.civilians[:-1]),
            *map(building_space, at.buildings[:-1]),
        ]
    )


def nutrition_coin(figure: str, x: int, y: int) -> str:
    return _yield(_COIN, figure, INK, x, y)


def industry_cog(figure: str, x: int, y: int) -> str:
    return _yield(_COG, figure, "#fff", x, y)


def work_space(at: Point, style: str = "") -> str:
    return f'<circle cx="{at[0]}" cy="{at[1]}" r="{PIECE / 2}" {style or _EMPTY}/>'


def building_space(at: Point, style: str = "") -> str:
    x, y = (middle - PIECE / 2 for middle in at)
    return f'<rect x="{x}" y="{y}" width="{PIECE}" height="{PIECE}" rx="4" {style or _EMPTY}/>'


_EMPTY = f'fill="#fff8e6" fill-opacity=".3" stroke="{INK}" stroke-opacity=".5" stroke-width="1.2"'


def _card(box: Box, leader: Point) -> str:
    left, top, width, height = box
    x, y = leader
    return (
        f'<path d="M{x} {y}L{left + width // 2} {top + height // 2}" stroke="{INK}"'
        f' stroke-width="3"/><circle cx="{x}" cy="{y}" r="5"/>'
        f'<rect x="{left - MARGIN}" y="{top - MARGIN}" width="{width + 2 * MARGIN}"'
        f' height="{height + 2 * MARGIN}" rx="9" fill="#ece5cf" stroke="{INK}" stroke-width="1.5"/>'
    )


def _yield(shape: str, figure: str, ink: str, x: int, y: int) -> str:
    number = text([figure], 0, 7, 0, f'font-size="22" font-weight="700" fill="{ink}"')
    return f'<g transform="translate({x} {y})" text-anchor="middle">{shape}{number}</g>'
