"""Allied's map and picture. Its borders and slots are tested with those of the other maps."""

import json
import re
import struct
from itertools import combinations
from xml.etree import ElementTree

import msgspec
import numpy as np
import pytest
from shapely import Point, box

from fieldpost.allied.board import FIELDS, PROVINCES
from fieldpost.atlas import base_svg, draw_allied_png, layout_json
from fieldpost.atlas.allied.picture import chart_svg
from fieldpost.atlas.boards import board_of
from fieldpost.atlas.geometry import load_geometry
from fieldpost.atlas.palette import NEUTRAL, SEA, SEATS
from fieldpost.tables.simultaneous import AlliedChart, Arrow, Holding
from tools.maps.check import faults

GEOMETRY = load_geometry("allied")

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SIGHTS = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ_OVER_WHITE = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]


def drawn(**fields):
    return ElementTree.fromstring(chart_svg(AlliedChart(fields)))


def pieces(svg):
    """The symbols and the words that stand on the map, in the order drawn."""
    found = svg.iterfind('.//*[@id="counters"]//*')
    return [shown for element in found if (shown := element.get("href") or element.text)]


def fill(svg, code):
    return svg.find(f'.//*[@data-space="{code}"]').get("fill")


def lab(colour, sight):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    seen = np.clip(np.dot(SIGHTS[sight], ((rgb + 0.055) / 1.055) ** 2.4), 0, 1)
    x, y, z = np.cbrt(np.dot(TO_XYZ_OVER_WHITE, seen))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def test_channels_and_the_land_bridge_are_marks_and_no_borders():
    unmarked = msgspec.structs.replace(GEOMETRY, canals={}, crossings=[])
    outlines = {code: region.outline for code, region in GEOMETRY.regions.items()}
    assert faults(board_of("allied"), outlines, unmarked) == [
        "Panama does not join CEP and GME",
        "Suez does not join IOW and MTN",
        "WAF and WEU should touch",
    ]


def test_every_field_is_named_with_its_cities_and_yields():
    words = [
        text.text for text in ElementTree.fromstring(base_svg("allied")).iterfind(".//{*}text")
    ]
    assert all(words[words.index(code) + 1] == field.name for code, field in FIELDS.items())
    label = words[words.index("NUS") :][:6]
    assert label == ["NUS", "North USA", "New York", "Chicago", "6", "5"]


def test_a_province_has_room_in_its_label_for_all_that_it_can_hold():
    spaces = json.loads(layout_json("allied"))["spaces"]
    for code, province in PROVINCES.items():
        at, (left, top, width, height) = spaces[code]["anchors"], spaces[code]["label"]
        assert len(at["civilians"]) == len(at["buildings"]) == province.cities + 1
        spots = [*at["civilians"], *at["buildings"], at["capital"]]
        areas = [Point(spot).buffer(at["size"] / 2, cap_style="square") for spot in spots]
        assert box(left, top, left + width, top + height).contains(areas).all()
        assert not any(one.intersects(other) for one, other in combinations(areas, 2))


def test_a_province_shows_all_that_stands_in_it():
    held = Holding("Teal", 7, farmers=2, workers=1, buildings=("mill", "academy"), bonus="Walls")
    svg = drawn(WEU=held)
    assert fill(svg, "WEU") in SEATS["Teal"].lands
    assert pieces(svg) == [
        *["#unit-farmer", "#unit-farmer", "#unit-worker", "#unit-mill", "#unit-academy", "Walls"],
        *["#unit-army", "#mark-Teal", "7"],
    ]


def test_a_lost_capital_keeps_the_colour_of_its_founder():
    (disc,) = drawn(RUS=Holding("Red", capital="Blue")).iterfind('.//*[@id="counters"]//{*}circle')
    assert disc.get("fill") == SEATS["Blue"].counter


def test_neutral_armies_stand_on_hatched_land():
    svg = drawn(RUS=Holding(armies=2))
    assert (fill(svg, "RUS"), pieces(svg)) == (NEUTRAL, ["#unit-army", "#mark-Neutral", "2"])


def test_manned_fleets_stand_apart_and_leave_the_sea_its_colour():
    svg = drawn(MTN=Holding("Red", fleets=5, manned=2))
    assert fill(svg, "MTN") == SEA
    assert pieces(svg) == [
        *["#unit-fleet", "#mark-Red", "3"],
        *["#unit-army", "#unit-fleet", "#mark-Red", "2"],
    ]


def test_pieces_beyond_the_spaces_are_still_drawn():
    assert pieces(drawn(CAN=Holding("Red", workers=4))) == ["#unit-worker"] * 4


def test_every_step_has_an_arrow_that_goes_the_short_way_round():
    steps = [
        (code, to) for code, field in board_of("allied").spaces.items() for to in field.borders
    ]
    arrows = tuple(Arrow("Red", route) for route in [*steps, ("WEU",), ("WEU", "WEU"), ()])
    svg = ElementTree.fromstring(chart_svg(AlliedChart({}, arrows)))
    shafts = {g.get("data-arrow"): g[0].get("d") for g in svg.iterfind(".//*[@data-arrow]")}
    assert list(shafts) == [" ".join(step) for step in steps]
    across = [int(x) for x in re.findall(r"-?\d+", shafts["CEP CPA"])[::2]]
    assert max(across) - min(across) < GEOMETRY.size[0] / 4


def test_names_and_the_caption_stay_text_and_fit():
    players = dict.fromkeys(SEATS, "W" * 40) | {"Red": "<Ann & co>\x00"}
    chart = AlliedChart({}, caption="<Round 1>", players=players)
    words = {text.text for text in ElementTree.fromstring(chart_svg(chart)).iterfind(".//{*}text")}
    assert {"<Ann & co> ", "<Round 1>", "W" * 9 + "\N{HORIZONTAL ELLIPSIS}"} <= words
    assert struct.unpack(">II", draw_allied_png(chart, small=True)[16:24]) == (2221, 1240)


@pytest.mark.parametrize("sight", SIGHTS)
def test_seats_differ_for_colour_blind_readers(sight):
    lands = [lab(colours.lands[0], sight) for colours in SEATS.values()] + [lab(SEA, sight)]
    assert min(np.linalg.norm(one - other) for one, other in combinations(lands, 2)) > 10
