"""Every space has room for its counters, whatever its neighbours hold."""

import pytest
from shapely import Polygon, STRtree, box
from shapely.affinity import translate

from fieldpost.atlas.boards import board_of
from fieldpost.atlas.geometry import COUNTER_SHAPE, load_geometry
from fieldpost.atlas.picture import Slot, slots_for
from fieldpost.atlas.room import with_room

ROUNDING = 0.6


def area_of(slot: Slot) -> Polygon:
    x, y, width = slot
    across, down = width / 2 - ROUNDING, width * COUNTER_SHAPE / 2 - ROUNDING
    return box(x - across, y - down, x + across, y + down)


def test_no_slot_covers_a_label_or_a_slot_that_can_be_in_use_with_it(board: str) -> None:
    geometry = load_geometry(board)
    things: list[tuple[str, int | None, Polygon]] = []
    for name, region in geometry.regions.items():
        for left, top, width, height in (label.box for label in region.labels):
            things.append((f"label of {name}", None, box(left, top, left + width, top + height)))
        for size in region.slots:
            for x, y in zip(size.offsets[::2], size.offsets[1::2], strict=True):
                slot = (region.centre[0] + x, region.centre[1] + y, size.width)
                things.append((name, size.width, area_of(slot)))

    areas = [area for *_, area in things]
    collisions = {
        (things[a][0], things[b][0])
        for lap in (0, geometry.size[0])
        for a, b in STRtree(areas).query([translate(area, lap) for area in areas], "intersects").T
        if a != b and (things[a][0] != things[b][0] or things[a][1] == things[b][1])
    }
    assert collisions == set()


def test_every_space_in_play_holds_four_stacks_at_a_readable_size(board: str) -> None:
    regions = load_geometry(board).regions
    in_play = (space.name for space in board_of(board).spaces.values() if not space.impassable)
    assert [name for name in in_play if slots_for(regions[name], 4)[0][2] < 36] == []


@pytest.mark.parametrize(
    ("board", "names"),
    [
        ("revised", ["United Kingdom", "Japan", "Karelia S.S.R.", "West Russia"]),
        ("revised", ["SZ 5", "SZ 6", "SZ 7"]),
        ("europe", ["United Kingdom", "France", "Belorussia", "Leningrad", "Moscow"]),
        ("europe", ["English Channel", "North Sea", "Danish Sea"]),
    ],
)
def test_the_busiest_spaces_hold_fifteen_stacks(board: str, names: list[str]) -> None:
    regions = load_geometry(board).regions
    assert [name for name in names if slots_for(regions[name], 15)[0][2] < 36] == []


def test_past_the_last_slot_counters_shrink_instead_of_piling_up() -> None:
    areas = [area_of(slot) for slot in slots_for(load_geometry("revised").regions["Gibraltar"], 70)]
    assert len(areas) == len(STRtree(areas).query(areas, "intersects").T) == 70


def test_counters_on_impassable_land_hide_no_name() -> None:
    geometry = load_geometry("aa50-1941")
    names = [region.labels[0].box for region in geometry.regions.values()]
    for name in ("Spain", "Switzerland", "Eire", "Turkey"):
        for x, y, _ in slots_for(with_room(geometry, name), 3):
            assert not any(0 <= x - left <= w and 0 <= y - top <= h for left, top, w, h in names)
