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

STAR_PATH = "m0-10 2.6 6.7 7.2.4-5.6 4.5 1.9 7L0 4.7l-6.1 3.9 1.9-7-5.6-4.5 7.2-.4z"
_DROP_PATH = "m0-19c4 9 13 15 13 24a13 13 0 0 1-26 0c0-9 9-15 13-24z"


def title(space: Space) -> str:
    return space.name.removeprefix("SZ ").removesuffix(" SZ")


def label_size(space: Space, lines: list[str]) -> tuple[int, int]:
    widest = max(map(ems, lines))
    if space.sea and not space.value:
        return round(widest * _zone_size(lines)) + 4, _zone_size(lines) * len(lines) - 4
    if _neutral(space):
        return round(widest * NEUTRAL_SIZE * 0.92), LINE * len(lines)
    width = widest * NAME_SIZE + sum(_margins(space))
    if space.city:
        width = max(width, STAR + ems(space.city) * CITY_SIZE)
    return round(width), _name_height(space, lines) + (LINE if space.city else 0)


def draw_label(space: Space, label: Label, map_width: int) -> str:
    left, top, width, _ = label.box
    middle = (left + width // 2) % map_width
    if space.sea and not space.value:
        size = _zone_size(label.lines)
        style = f'font-size="{size}" font-style="italic" fill="#e4f1f6"'
        return text(label.lines, middle, top + size - 7, size, style)
    if _neutral(space):
        # One that can be invaded must stay legible on any power's colour.
        ink = "#6d6248" if space.impassable else INK
        style = f'font-size="{NEUTRAL_SIZE}" font-style="italic" fill="{ink}"'
        return text(label.lines, middle, top + LINE - 5, LINE, style)

    height = _name_height(space, label.lines)
    name_width = round(max(map(ems, label.lines)) * NAME_SIZE)
    before, after = _margins(space)
    start = middle - (name_width + after - before) // 2
    baseline = top + (height - LINE * len(label.lines)) // 2 + LINE - 4
    style = _CONVOY if space.sea else HALO
    drawn = text(label.lines, start, baseline, LINE, f'text-anchor="start" {style}')
    x, y = start - COIN // 2 - 2, top + height // 2
    if space.oil is not None:
        drawn += _oil(space.oil, x, y)
    elif space.value:
        drawn += _coin(space.value, x, y)
    if space.city:
        drawn += _city(space.city, space.capital, middle, top + height + LINE // 2)
    elif space.capital:
        drawn += _star(start + name_width + after - STAR // 2, y, capital=True)
    return drawn


HALO = 'font-weight="700" stroke="#fff8e6" stroke-opacity=".5" stroke-width="3.5"'
_CONVOY = 'font-weight="700" font-style="italic" fill="#fff"'


def _neutral(space: Space) -> bool:
    return space.impassable or not (space.sea or space.owner or space.value)


def _margins(space: Space) -> tuple[int, int]:
    """The room before a name for what the space yields, and after it for a capital's star."""
    return (
        COIN if space.value or space.oil is not None else 0,
        STAR + 8 if space.capital and not space.city else 0,
    )


def _coin(value: int, x: int, y: int) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="13.5" fill="#fdf6e0" stroke="{INK}" stroke-width="1.5"/>'
    size = 22 if value < 10 else 19
    return disc + text([str(value)], x, y + 7, 0, f'font-size="{size}" font-weight="700"')


def _oil(value: int, x: int, y: int) -> str:
    drop = f'<path d="M{x} {y}{_DROP_PATH}" fill="{INK}" stroke="#fdf6e0" stroke-width="1.5"/>'
    return drop + text([str(value)], x, y + 12, 0, 'font-size="21" font-weight="700" fill="#fff"')


def _city(name: str, capital: bool, middle: int, y: int) -> str:
    start = middle - (round(ems(name) * CITY_SIZE) - STAR) // 2
    style = f'font-size="{CITY_SIZE}" font-style="italic" text-anchor="start" {HALO}'
    return _star(start - STAR // 2 - 2, y, capital=capital) + text([name], start, y + 6, 0, style)


def _star(x: int, y: int, *, capital: bool) -> str:
    """A victory city has a gold star; a capital's star is set in a dark disc."""
    disc = f'<circle r="11.5" fill="{INK}"/>' if capital else ""
    star = f'<path d="{STAR_PATH}" fill="#ffd94a" stroke="{INK}" stroke-width="2.4"/>'
    return f'<g transform="translate({x} {y})">{disc}{star}</g>'


def text(lines: list[str], x: int, y: int, step: int, style: str) -> str:
    return "".join(
        f'<text x="{x}" y="{y + number * step}" {style}>{escape(line)}</text>'
        for number, line in enumerate(lines)
    )


def _name_height(space: Space, lines: list[str]) -> int:
    return max(LINE * len(lines), 28 if space.oil is None else 38)


def _zone_size(lines: list[str]) -> int:
    return ZONE_SIZE if lines[0].isdigit() else NAME_SIZE


def ems(words: str) -> float:
    """A close guess at the width of bold text in any of `FONTS`."""
    widths = {"ijl .-'": 0.28, "frtsI": 0.42, "mwMW": 0.86}
    return sum(
        next((w for group, w in widths.items() if c in group), 0.64 if c.isupper() else 0.54)
        for c in words
    )
