"""Places for counters on impassable land, which has none until a house rule opens it."""

from collections.abc import Iterator

from msgspec.structs import replace

from fieldpost.atlas.geometry import COUNTER_SHAPE, Box, Geometry, Region, Slots

WIDTH, HEIGHT = 48, 37
PLACES = 3
USUAL_STACKS = 6
"""Of each size of a neighbour's slots, so many are kept clear."""
_STEPS = [(x * 24, y * 19) for x in range(-6, 7) for y in range(-6, 7)]


def with_room(geometry: Geometry, name: str) -> Region:
    """If it has no slots, it gets the nearest places that hide no name and no likely counter."""
    if (region := geometry.regions[name]).slots:
        return region
    x, y = region.centre
    near = (r for r in geometry.regions.values() if _overlap(r.box, (x - 200, y - 200, 400, 400)))
    taken = [box for other in near for box in _in_use(other)]
    offsets: list[int] = []
    for across, down in sorted(_STEPS, key=lambda step: abs(complex(*step))):
        box = (x + across - WIDTH // 2, y + down - HEIGHT // 2, WIDTH, HEIGHT)
        # Only the first may stray. Where there is no room for more, counters share it.
        at_home = not offsets or _overlap((x + across, y + down, 1, 1), region.box)
        if len(offsets) < 2 * PLACES and at_home and not any(_overlap(box, one) for one in taken):
            taken.append(box)
            offsets += across, down
    return replace(region, slots=[Slots(WIDTH, offsets or [0, 0])])


def _in_use(region: Region) -> Iterator[Box]:
    yield from (label.box for label in region.labels)
    for size in region.slots:
        width, height = size.width, round(size.width * COUNTER_SHAPE)
        offsets = size.offsets[: 2 * USUAL_STACKS]
        for x, y in zip(offsets[::2], offsets[1::2], strict=True):
            left, top = region.centre[0] + x - width // 2, region.centre[1] + y - height // 2
            yield left, top, width, height


def _overlap(a: Box, b: Box) -> bool:
    return all(a[n] < b[n] + b[n + 2] and b[n] < a[n] + a[n + 2] for n in (0, 1))
