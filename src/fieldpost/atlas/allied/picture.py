"""An Allied position as a PNG picture, for reports and mail."""

from collections.abc import Iterator, Mapping

from fieldpost.atlas.allied import labels
from fieldpost.atlas.allied.arrows import LARGEST_COUNTER, draw_arrow
from fieldpost.atlas.allied.fields import ALLIED, field_of
from fieldpost.atlas.allied.labels import FARMLAND, PIECE, ROW, STEEL, Anchors
from fieldpost.atlas.art import figure, mark
from fieldpost.atlas.geometry import Point, Region, load_geometry
from fieldpost.atlas.lettering import INK, STAR_PATH, ems, text
from fieldpost.atlas.palette import colours_of
from fieldpost.atlas.picture import (
    CAPTION_HEIGHT,
    PAPER,
    Slot,
    caption_bar,
    framed,
    printable,
    slots_for,
)
from fieldpost.atlas.raster import rendered
from fieldpost.tables.simultaneous import AlliedChart, Holding

KEY_SIZE = 36
BONUS_SIZE = 17
BONUS_INK = "#fff3c4"


def draw_allied_png(chart: AlliedChart, *, small: bool = False) -> bytes:
    return rendered(chart_svg(chart), small=small)


def chart_svg(chart: AlliedChart) -> str:
    geometry = load_geometry(ALLIED)
    width, height = geometry.size
    arrows = "".join(draw_arrow(arrow, geometry) for arrow in chart.arrows)
    pieces: list[str] = []
    for code, holding in chart.fields.items():
        field, region = field_of(code), geometry.regions[code]
        if not field.sea:
            pieces += _estate(holding, labels.anchors(field, region.labels[0]))
        pieces += _forces(holding, region)
    # A sea field is nobody's, whoever lies in it.
    owners = {code: held.owner for code, held in chart.fields.items() if not field_of(code).sea}
    bars = [caption_bar(chart.caption, width, height) + _legend(width, height)]
    if chart.players:
        bars.append(_key(chart.players, width, height + CAPTION_HEIGHT))
    return framed(ALLIED, owners, "".join(pieces), bars, arrows)


def _estate(holding: Holding, at: Anchors) -> Iterator[str]:
    """A province's civilians, buildings, capital and bonus, in the spaces of its label."""
    civilians = ["farmer"] * holding.farmers + ["worker"] * holding.workers
    for kind, spot in zip(civilians, _spread(at.civilians, len(civilians)), strict=True):
        fill, ink = (FARMLAND, "#23410f") if kind == "farmer" else (STEEL, "#fff")
        yield labels.work_space(spot, f'fill="{fill}" stroke="{INK}" stroke-width="1.5"')
        yield _silhouette(kind, spot, 21, ink)
    plate = f'fill="{colours_of(holding.owner or "Neutral").counter}" stroke="{INK}"'
    spots = _spread(at.buildings, len(holding.buildings))
    for kind, spot in zip(holding.buildings, spots, strict=True):
        yield labels.building_space(spot, plate) + _silhouette(kind, spot, 25, "#fff")
    if holding.capital:
        yield _capital(holding.capital, *at.capital)
    if holding.bonus:
        shared = max(len(civilians), len(holding.buildings)) >= len(at.buildings)
        yield _bonus(holding.bonus, at, beside_spaces=shared)


def _spread(spots: list[Point], count: int) -> list[Point]:
    """More pieces than spaces overlap, so that none is left out."""
    if count <= len(spots):
        return spots[:count]
    (x, top), (_, bottom) = spots[0], spots[-1]
    return [(x, top + (bottom - top) * step // (count - 1)) for step in range(count)]


def _silhouette(kind: str, spot: Point, size: int, ink: str) -> str:
    """`size` is the height. Civilians and buildings keep to the middle square of a symbol."""
    x, y = spot
    return (
        f'<use href="{figure(kind)}" x="{x - size}" y="{y - size / 2}" width="{2 * size}"'
        f' height="{size}" color="{ink}"/>'
    )


def _capital(seat: str, x: int, y: int) -> str:
    return (
        f'<g transform="translate({x} {y})"><circle r="{PIECE / 2 + 1}" stroke="#ffd94a"'
        f' stroke-width="2" fill="{colours_of(seat).counter}"/>'
        f'<path d="{STAR_PATH}" transform="scale(1.2)" fill="#ffd94a"/></g>'
    )


def _bonus(name: str, at: Anchors, *, beside_spaces: bool) -> str:
    left, top, _, _ = at.bonus
    left += labels.BESIDE_SPACES if beside_spaces else 0
    width = round(ems(name) * BONUS_SIZE) + 16
    style = f'font-size="{BONUS_SIZE}" text-anchor="middle" fill="{BONUS_INK}"'
    return (
        f'<rect x="{left}" y="{top + 3}" width="{width}" height="{ROW - 6}" rx="13" fill="{INK}"/>'
        + text([printable(name)], left + width // 2, top + 22, 0, style)
    )


def _forces(holding: Holding, region: Region) -> Iterator[str]:
    stacks = [
        ("army", holding.armies, False),
        ("fleet", holding.fleets - holding.manned, False),
        ("fleet", holding.manned, True),
    ]
    stacks = [stack for stack in stacks if stack[1] > 0]
    slots = slots_for(region, len(stacks), LARGEST_COUNTER) if stacks else []
    for (kind, count, manned), slot in zip(stacks, slots, strict=True):
        yield _counter(holding.owner or "Neutral", kind, count, slot, manned=manned)


def _counter(seat: str, kind: str, count: int, slot: Slot, *, manned: bool) -> str:
    """Unlike a power's mark, the initial is large: it is all that some readers have to go by."""
    x, y, width = slot
    colours = colours_of(seat)
    if manned:
        body = (
            f'<rect x="-28" y="-20.5" width="26" height="21" rx="4" fill="{colours.bright}"/>'
            + _silhouette("army", (-15, -10), 15, colours.counter)
            + _silhouette(kind, (14, -10), 19, "#fff")
        )
    else:
        body = _silhouette(kind, (0, -9), 25, "#fff")
    return (
        f'<g transform="translate({x} {y}) scale({width / 65:.3f})">'
        f'<rect x="-31" y="-23.5" width="62" height="47" rx="7" fill="{colours.counter}"'
        f' stroke="{colours.bright}" stroke-width="1.5"/>{body}'
        f'<use href="{mark(seat)}" x="-27" y="5.5" width="15" height="15" color="#fff"/>'
        f'<text x="27" y="21" text-anchor="end" font-size="25" fill="#fff" stroke="{INK}"'
        f' stroke-width="4" stroke-linejoin="round" paint-order="stroke">{count}</text></g>'
    )


def _legend(width: int, top: int) -> str:
    """What the two figures beside a province's code mean."""
    style = f'font-size="{KEY_SIZE}" fill="{PAPER}"'
    return "".join(
        f'<g transform="translate({x} {top + 44}) scale(1.4)">{shape(letter, 0, 0)}</g>'
        + text([meaning], x + 34, top + 56, 0, style)
        for shape, letter, meaning, x in (
            (labels.nutrition_coin, "N", "a farmer's nutrition", width - 900),
            (labels.industry_cog, "I", "a worker's industry", width - 440),
        )
    )


def _key(players: Mapping[str, str], width: int, top: int) -> str:
    pitch = min(620, (width - 32) // len(players))
    drawn = caption_bar("", width, top)
    for number, (seat, player) in enumerate(players.items()):
        x, colours = 32 + number * pitch, colours_of(seat)
        name = _shortened(printable(player), (pitch - 90) / KEY_SIZE)
        drawn += (
            f'<rect x="{x}" y="{top + 10}" width="54" height="54" rx="9" fill="{colours.counter}"'
            f' stroke="{colours.lands[0]}" stroke-width="8"/><use href="{mark(seat)}"'
            f' x="{x + 12}" y="{top + 22}" width="30" height="30" color="#fff"/>'
            + text([name], x + 70, top + 50, 0, f'font-size="{KEY_SIZE}" fill="{PAPER}"')
        )
    return drawn


def _shortened(name: str, room: float) -> str:
    """`room` is in ems."""
    if ems(name) <= room:
        return name
    while ems(name) > room - 1:
        name = name[:-1]
    return f"{name}\N{HORIZONTAL ELLIPSIS}"
