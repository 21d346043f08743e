"""Labels: how much room one takes, and how it is drawn there."""

from html import escape

from fieldpost.atlas.geometry import Label
from fieldpost.referee.board import Space

FONTS = "Cambria,Caladea,'Times New Roman','Liberation Serif',serif"
INK = "#211c15"
NAME_SIZE = 23
LINE = 22
CITY_SIZE = 20
ZONE_SIZE = 33
NEUTRAL_SIZE = 20
COIN = 32
"""The room left of a name for the income."""
STAR = 24

_STAR_PATH = "m0-10 2.6 6.7 7.2.4-5.6 4.5 1.9 7L0 4.7l-6.1 3.9 1.9-7-5.6-4.5 7.2-.4z"


def title(space: Space) -> str:
    return space.name.removeprefix("SZ ")


def label_size(space: Space, lines: list[str]) -> tuple[int, int]:
    widest = max(map(_ems, lines))
    if space.sea:
        return round(widest * _zone_size(lines)) + 4, _zone_size(lines) * len(lines) - 4
    if space.impassable:
        return round(widest * NEUTRAL_SIZE * 0.92), LINE * len(lines)
    width = widest * NAME_SIZE + (COIN if space.value else 0)
    if space.city:
        width = max(width, STAR + _ems(space.city) * CITY_SIZE)
    return round(width), _name_height(lines) + (LINE if space.city else 0)


def draw_label(space: Space, label: Label, map_width: int) -> str:
    left, top, width, _ = label.box
    middle = (left + width // 2) % map_width
    if space.sea:
        size = _zone_size(label.lines)
        style = f'font-size="{size}" font-style="italic" fill="#e4f1f6"'
        return _text(label.lines, middle, top + size - 7, size, style)
    if space.impassable:
        style = f'font-size="{NEUTRAL_SIZE}" font-style="italic" fill="#6d6248"'
        return _text(label.lines, middle, top + LINE - 5, LINE, style)

    height = _name_height(label.lines)
    name_width = round(max(map(_ems, label.lines)) * NAME_SIZE)
    start = middle - (name_width - (COIN if space.value else 0)) // 2
    baseline = top + (height - LINE * len(label.lines)) // 2 + LINE - 4
    drawn = _text(label.lines, start, baseline, LINE, f'text-anchor="start" {_HALO}')
    if space.value:
        drawn += _coin(space.value, start - COIN // 2 - 2, top + height // 2)
    if space.city:
        drawn += _city(space.city, space.capital, middle, top + height + LINE // 2)
    return drawn


_HALO = 'font-weight="700" stroke="#fff8e6" stroke-opacity=".5" stroke-width="3.5"'


def _coin(value: int, x: int, y: int) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="13.5" fill="#fdf6e0" stroke="{INK}" stroke-width="1.5"/>'
    size = 22 if value < 10 else 19
    return disc + _text([str(value)], x, y + 7, 0, f'font-size="{size}" font-weight="700"')


def _city(name: str, capital: bool, middle: int, y: int) -> str:
    """A victory city has a gold star; a capital's star is set in a dark disc."""
    start = middle - (round(_ems(name) * CITY_SIZE) - STAR) // 2
    disc = f'<circle r="11.5" fill="{INK}"/>' if capital else ""
    star = f'<path d="{_STAR_PATH}" fill="#ffd94a" stroke="{INK}" stroke-width="2.4"/>'
    style = f'font-size="{CITY_SIZE}" font-style="italic" text-anchor="start" {_HALO}'
    mark = f'<g transform="translate({start - STAR // 2 - 2} {y})">{disc}{star}</g>'
    return mark + _text([name], start, y + 6, 0, style)


def _text(lines: list[str], x: int, y: int, step: int, style: str) -> str:
    return "".join(
        f'<text x="{x}" y="{y + number * step}" {style}>{escape(line)}</text>'
        for number, line in enumerate(lines)
    )


def _name_height(lines: list[str]) -> int:
    return max(LINE * len(lines), 28)


def _zone_size(lines: list[str]) -> int:
    return ZONE_SIZE if lines[0].isdigit() else NAME_SIZE


def _ems(text: str) -> float:
    """A close guess at the width of bold text in any of `FONTS`."""
    widths = {"ijl .-'": 0.28, "frtsI": 0.42, "mwMW": 0.86}
    return sum(
        next((w for group, w in widths.items() if c in group), 0.64 if c.isupper() else 0.54)
        for c in text
    )
