import gzip
import json
import struct
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from fieldpost.atlas import base_svg, draw_png, layout_json, units_svg
from fieldpost.atlas.palette import NEUTRAL, OTHER, POWERS, SEA
from fieldpost.atlas.picture import position_svg
from fieldpost.referee.board import load_board


def texts(svg: str) -> list[str | None]:
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def fill(svg: str, space: str) -> str:
    (path,) = ElementTree.fromstring(svg).iterfind(f'.//*[@data-space="{space}"]')
    return path.attrib["fill"]


def test_the_map_names_victory_cities_and_sea_zones() -> None:
    cities = {space.city for space in load_board("revised").spaces.values() if space.city}
    assert cities | {str(zone) for zone in range(1, 65)} <= set(texts(base_svg("revised")))


def test_a_picture_shows_owners_counts_and_any_caption() -> None:
    units = {"Germany": {"USSR": {"arm": 77, "inf": 0}}}
    svg = position_svg("revised", {"Germany": "USSR"}, units, "<Ivan & co>\x00")
    assert fill(svg, "Germany") in POWERS["USSR"].lands
    assert fill(svg, "Balkans") in POWERS["Germany"].lands
    assert {"77", "<Ivan & co> "} <= set(texts(svg))
    assert 'href="#unit-arm"' in svg
    assert 'href="#unit-inf"' not in svg


def test_a_convoy_zone_is_tinted_by_its_holder() -> None:
    svg = position_svg("europe", {"British Convoy 1": "Germany"}, {}, "")
    assert fill(svg, "British Convoy 1") == POWERS["Germany"].convoy
    assert fill(svg, "British Convoy 2") == POWERS["UK"].convoy
    assert fill(svg, "Celtic Sea") == SEA


def test_a_neutral_is_hatched_until_it_is_taken() -> None:
    svg = position_svg("classic", {"Spain": "USA"}, {}, "")
    assert fill(svg, "Spain") in POWERS["USA"].lands
    assert fill(svg, "Sweden") == NEUTRAL
    assert "North Sea" in texts(svg)


def test_damage_shows_on_the_factory_alone() -> None:
    svg = position_svg("revised", {}, {"Japan": {"Japan": {"ic": 1, "inf": 1}}}, "", {"Japan": 9})
    assert texts(svg).count("\N{MINUS SIGN}9") == 1


def test_text_shows_in_a_png_without_the_systems_fonts() -> None:
    first, second = (draw_png("revised", {}, {}, caption) for caption in ("Round 1", "Round 2"))
    assert first.startswith(b"\x89PNG")
    assert struct.unpack(">II", first[16:24]) == (3200, 1563)
    assert first != second


@pytest.mark.parametrize("board", ["revised", "allied"])
def test_every_power_has_a_mark_beside_its_colour(board: str) -> None:
    symbols = {symbol.get("id") for symbol in ElementTree.fromstring(units_svg())}
    assert {f"mark-{power}" for power in json.loads(layout_json(board))["palette"]} <= symbols


@pytest.mark.parametrize(
    ("power", "kind", "symbols"),
    [
        ("CPC", "mech", {"#mark-CPC", "#unit-mech"}),
        ("Free-Italy", "port", {"#mark-Free-Italy", "#unit-port"}),
        ('"Atlantis"', "<zeppelin>", {"#mark-other", "#unit-other"}),
    ],
)
def test_a_counter_has_its_own_symbols_or_plain_ones(
    power: str, kind: str, symbols: set[str]
) -> None:
    svg = ElementTree.fromstring(position_svg("revised", {}, {"Japan": {power: {kind: 1}}}, ""))
    assert {use.get("href") for use in svg.iterfind('.//*[@id="counters"]//{*}use')} == symbols
    assert symbols <= {f"#{symbol.get('id')}" for symbol in svg.iterfind(".//{*}symbol")}


def test_the_land_of_an_unknown_power_does_not_look_unowned() -> None:
    assert fill(position_svg("revised", {"Japan": "Atlantis"}, {}, ""), "Japan") in OTHER.lands


def test_the_map_keeps_to_its_share_of_the_page(board: str) -> None:
    sent = (base_svg(board), layout_json(board))
    assert sum(len(gzip.compress(text.encode(), 6)) for text in sent) < 130_000


def test_importing_the_atlas_loads_nothing_heavy() -> None:
    script = "import sys, fieldpost.atlas; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"django", "numpy", "resvg_py", "shapely"} & set(loaded)
