"""A position as a PNG picture, for reports and mail."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, sqrt

from fieldpost.atlas.art import figure, mark, units_svg
from fieldpost.atlas.base import draw_base
from fieldpost.atlas.geometry import COUNTER_SHAPE, Geometry, Region, load_geometry
from fieldpost.atlas.lettering import FONTS, INK, text
from fieldpost.atlas.palette import colours_of
from fieldpost.atlas.raster import rendered
from fieldpost.atlas.room import with_room

Forces = Mapping[str, Mapping[str, int]]
"""Power, kind of unit, count."""
Annexes = Mapping[str, Sequence[str]]
"""For each space that is not on the map, its territory and its zone."""
Slot = tuple[float, float, float]
"""The centre's x and y, and the width."""

LARGEST_COUNTER = 66
CAPTION_HEIGHT = 84
PAPER = "#fdf6e0"
QUAY = "#ffd23f"


def draw_png(
    board_name: str,
    owners: Mapping[str, str | None],
    units: Mapping[str, Forces],
    caption: str = "",
    damage: Mapping[str, int] | None = None,
    *,
    small: bool = False,
    annexes: Annexes | None = None,
) -> bytes:
    """Spaces that `owners` leaves out keep their owner of the set-up. `damage` is to factories."""
    return rendered(position_svg(board_name, owners, units, caption, damage, annexes), small=small)


def position_svg(
    board_name: str,
    owners: Mapping[str, str | None],
    units: Mapping[str, Forces],
    caption: str,
    damage: Mapping[str, int] | None = None,
    annexes: Annexes | None = None,
) -> str:
    geometry = load_geometry(board_name)
    groups: dict[str, list[tuple[Forces, Region | None]]] = {}
    for name, forces in units.items():
        territory, space = (annexes or {}).get(name, ("", name))
        groups.setdefault(space, []).append((forces, geometry.regions.get(territory)))
    # Those with moorings come first, so that the ropes lie under the counters on land.
    counters = "".join(
        drawn
        for name in sorted(groups, key=lambda name: len(groups[name]) == 1)
        for drawn in _forces(geometry, name, groups[name], (damage or {}).get(name, 0))
    )
    bars = [caption_bar(caption, *geometry.size)] if caption else []
    return framed(board_name, owners, counters, bars)


def framed(
    board_name: str,
    owners: Mapping[str, str | None],
    pieces: str,
    bars: list[str],
    arrows: str = "",
) -> str:
    """The map, its pieces and arrows, and bars of text below."""
    geometry = load_geometry(board_name)
    width, height = geometry.size
    laps = (-width, width) if geometry.wraps else ()

    def wrapped(name: str, drawn: str) -> str:
        """What overhangs one side of the seam shows on the other."""
        copies = "".join(f'<use href="#{name}" x="{lap}"/>' for lap in laps)
        return f'<g id="{name}">{drawn}</g>{copies}'

    return (
        '<svg xmlns="http://www.w3.org/2000/svg"'
        f' viewBox="0 0 {width} {height + CAPTION_HEIGHT * len(bars)}">'
        f"<defs>{units_svg()}</defs>{draw_base(board_name, owners, wrapped('arrows', arrows))}"
        f'<g font-family="{FONTS}" font-weight="700">{wrapped("counters", pieces)}'
        f"{''.join(bars)}</g></svg>"
    )


def slots_for(region: Region, count: int, widest: int = LARGEST_COUNTER) -> list[Slot]:
    """Places for `count` counters in reading order, as large as the space allows."""
    sizes = [size for size in region.slots if size.width <= widest]
    size = next((size for size in sizes if len(size.offsets) >= 2 * count), sizes[-1])
    # Past the smallest counters, each slot is shared by four, then by nine.
    split = ceil(sqrt(2 * count / len(size.offsets)))
    width = size.width / split
    steps = [(step - (split - 1) / 2) * width for step in range(split)]
    slots = [
        (region.centre[0] + x + across, region.centre[1] + y + down * COUNTER_SHAPE, width)
        for x, y in zip(size.offsets[::2], size.offsets[1::2], strict=True)
        for down in steps
        for across in steps
    ]
    return sorted(slots[:count], key=lambda slot: (slot[1], slot[0]))


def _forces(
    geometry: Geometry, space: str, groups: list[tuple[Forces, Region | None]], damage: int
) -> Iterator[str]:
    """Ships in port are drawn in its zone, framed, and moored to the territory of their group."""
    stacks = [
        (power, kind, count, shore)
        for forces, shore in groups
        for power, own in forces.items()
        for kind, count in own.items()
        if count
    ]
    if not stacks:
        return
    region = with_room(geometry, space)
    slots = slots_for(region, len(stacks))
    if region.leader:
        yield _leader(*region.leader, slots)
    placed = list(zip(stacks, slots, strict=True))
    yield from (_mooring(shore, slot, geometry.size[0]) for (*_, shore), slot in placed if shore)
    for (power, kind, count, _), slot in placed:
        yield _counter(power, kind, count, slot, damage if kind == "ic" else 0)


def _mooring(shore: Region, slot: Slot, lap: int) -> str:
    x, y, width = slot
    to_x, to_y = shore.leader or shore.centre
    to_x += lap * round((x - to_x) / lap)
    return (
        f'<path d="M{x} {y}L{to_x} {to_y}" stroke="{QUAY}" stroke-width="5"'
        ' stroke-dasharray="9 6"/>'
        f'<rect transform="translate({x} {y}) scale({width / 65:.3f})" x="-36" y="-28.5" width="72"'
        f' height="57" rx="11" fill="{QUAY}" stroke="{INK}" stroke-width="1.5"/>'
    )


def _leader(x: int, y: int, slots: list[Slot]) -> str:
    to_x, to_y, _ = min(slots, key=lambda slot: (slot[0] - x) ** 2 + (slot[1] - y) ** 2)
    return (
        f'<path d="M{x} {y}L{to_x} {to_y}" stroke="{INK}" stroke-width="3"/>'
        f'<circle cx="{x}" cy="{y}" r="5" fill="{INK}"/>'
    )


def _counter(power: str, kind: str, count: int, slot: Slot, damage: int) -> str:
    x, y, width = slot
    colours = colours_of(power)
    number = (
        f'<text x="28" y="20" text-anchor="end" font-size="27" fill="#fff" stroke="{INK}"'
        f' stroke-width="6" stroke-linejoin="round" paint-order="stroke">{count}</text>'
    )
    return (
        f'<g transform="translate({x} {y}) scale({width / 65:.3f})">'
        f'<rect x="-31" y="-23.5" width="62" height="47" rx="7" fill="{colours.counter}"'
        f' stroke="{colours.bright}" stroke-width="1.5"/>'
        f'<use href="{figure(kind)}" x="-27" y="-22" width="52" height="33" color="#fff"/>'
        f'<use href="{mark(power)}" x="-27" y="10.5" width="11" height="11"'
        f' color="{colours.bright}"/>{number if count > 1 else ""}'
        f"{_damage(damage) if damage else ''}</g>"
    )


def _damage(points: int) -> str:
    return (
        '<rect x="-12" y="-1" width="42" height="23.5" rx="6" fill="#c81e14" stroke="#fff"'
        ' stroke-width="1.5"/><text x="9" y="18.5" text-anchor="middle" font-size="23"'
        f' fill="#fff">\N{MINUS SIGN}{points}</text>'
    )


def caption_bar(caption: str, width: int, top: int) -> str:
    # It runs on a little, so that no hairline shows between two bars.
    bar = f'<path d="M0 {top}h{width}v{CAPTION_HEIGHT + 2}H0z" fill="{INK}"/>'
    return bar + text([printable(caption)], 32, top + 58, 0, f'font-size="48" fill="{PAPER}"')


def printable(words: str) -> str:
    return "".join(c if c.isprintable() else " " for c in words)
