"""The map component alone, in Chromium, under a page policy that forbids inline code and styles."""

import mimetypes
import re
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from itertools import combinations
from pathlib import Path
from threading import Thread
from typing import Any

import pytest
from playwright.sync_api import Browser, Locator, Page, expect

from fieldpost import atlas
from fieldpost.atlas.palette import NEUTRAL, OTHER, POWERS
from fieldpost.club.headers import POLICY
from fieldpost.referee.board import load_board

pytestmark = pytest.mark.slow

COMPONENT = Path(str(files("fieldpost"))) / "club/games/static/board/map"
DESKTOP = {"viewport": {"width": 1440, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
Point = tuple[float, float]


def stack(kind: str, power: str, count: int = 1, **more: Any) -> dict[str, Any]:
    return {"key": f"{power} {kind}", "kind": kind, "power": power, "count": count, **more}


def set_up(board: str = "revised") -> dict[str, Any]:
    """The opening position, with the USSR to move."""
    spaces = {}
    for space in load_board(board).spaces.values():
        power = space.units.partition(" ")[0]
        stacks = [
            stack(kind, power, int(count), movable=power == "USSR" and kind != "ic")
            for count, kind in re.findall(r"(\d+) (\w+)", space.units)
        ]
        spaces[space.name] = {"owner": space.owner, "stacks": stacks}
    return spaces


def serve() -> ThreadingHTTPServer:
    folders = (COMPONENT, Path(__file__).with_name("map_page"))
    served = {path.name: path.read_text("utf-8") for f in folders for path in f.iterdir()}
    served["units.svg"] = atlas.units_svg()
    drawn = {"base.svg": atlas.base_svg, "layout.json": atlas.layout_json}

    class Files(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(self.path)[0] or "text/plain")
            self.send_header("Content-Security-Policy", POLICY)
            self.end_headers()
            board, _, name = self.path[1:].partition("/")
            text = drawn[name](board) if name in drawn else served.get(name, "")
            self.wfile.write(text.encode())

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Files)
    Thread(target=server.serve_forever, daemon=True).start()
    return server


class Table:
    """The page, and what a player can do there."""

    def __init__(self, page: Page, board: str) -> None:
        self.page = page
        self.board = board

    def call(self, method: str, *arguments: object) -> None:
        self.page.evaluate("([method, given]) => map[method](...given)", [method, list(arguments)])

    def show(self, changes: dict[str, Any] | None = None) -> None:
        self.call("show", {"spaces": set_up(self.board) | (changes or {})})

    def heard(self, handler: str) -> list[Any]:
        return [detail for name, detail in self.page.evaluate("heard") if name == handler]

    def spot(self, space: str) -> Locator:
        return self.page.locator(f'[data-spot="{space}"]')

    def counter(self, space: str, key: str) -> Locator:
        return self.page.locator(f'[data-in="{space}"][data-stack="{key}"]')

    def rest(self) -> None:
        expect(self.page.locator(".map[data-moving]")).to_have_count(0)

    def drag(self, start: Point, end: Point, *, release: bool = True) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        if release:
            self.page.mouse.up()
            self.rest()

    def touch(self, *moments: list[Point]) -> None:
        """Fingers land at the first points, pass through the others, and lift."""
        session = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.rest()


def box(element: Locator) -> Any:
    return element.evaluate("element => element.getBoundingClientRect().toJSON()")


def middle(element: Locator) -> Point:
    at = box(element)
    return at["x"] + at["width"] / 2, at["y"] + at["height"] / 2


@pytest.fixture(scope="module")
def address() -> Iterator[str]:
    with serve() as server:
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def sit(browser: Browser, address: str) -> Iterator[Callable[..., Table]]:
    pages: list[Page] = []
    faults: list[str] = []

    def open_table(board: str = "revised", **device: Any) -> Table:
        page = browser.new_page(**{"reduced_motion": "reduce"} | device)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text))
        page.goto(f"{address}/{board}/index.html")
        page.wait_for_selector(".map")
        table = Table(page, board)
        table.show()
        return table

    yield open_table
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def desk(sit: Callable[..., Table]) -> Table:
    return sit(**DESKTOP)


@pytest.fixture
def phone(sit: Callable[..., Table]) -> Table:
    table = sit(**PHONE)
    table.call("focus", ["Russia", "West Russia"])
    return table


def test_a_click_on_any_name_or_counter_reports_it(desk: Table) -> None:
    missed = desk.page.evaluate("""() => [...document.querySelectorAll("[data-spot], [data-stack]")]
        .filter((element) => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return !element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })
        .map((element) => element.ariaLabel)""")
    assert missed == []

    desk.spot("Gibraltar").click()
    desk.counter("Russia", "USSR arm").click(modifiers=["Shift"])
    desk.counter("Germany", "Germany inf").click(button="right")
    assert [click["space"] for click in desk.heard("onSpace")] == ["Gibraltar"]
    assert [
        (click["space"], click["stack"]["kind"], click["shift"], click["secondary"])
        for click in desk.heard("onStack")
    ] == [("Russia", "arm", True, False), ("Germany", "inf", False, True)]
    assert desk.heard("onHover") == ["Gibraltar", "Russia", "Germany"]


def test_the_water_close_to_a_small_island_counts_as_the_island(desk: Table) -> None:
    desk.call("focus", ["Midway"])
    island = box(desk.page.locator('[data-space="Midway"]').first)
    for offshore in (6, 30):
        desk.page.mouse.click(island["left"] - offshore, island["top"] + island["height"] / 2)
    assert [click["space"] for click in desk.heard("onSpace")] == ["Midway", "SZ 56"]


def test_a_capture_recolours_the_territory_and_keeps_other_counters(desk: Table) -> None:
    tanks = desk.counter("Russia", "USSR arm").element_handle()
    desk.show({"West Russia": {"owner": "USSR", "stacks": [stack("inf", "USSR", 9)]}})
    for copy in desk.page.locator('[data-space="West Russia"]').all():
        assert copy.get_attribute("fill") in POWERS["USSR"].lands
    expect(desk.page.locator('[data-in="West Russia"]')).to_have_accessible_name(
        "9 USSR infantry, in West Russia"
    )
    assert tanks.evaluate("element => element.isConnected")


def test_a_selection_shows_how_many_are_picked(desk: Table) -> None:
    infantry = desk.counter("Russia", "USSR inf")
    desk.call("setSelection", {"space": "Russia", "stacks": {"USSR inf": 2}})
    desk.show()
    expect(infantry.locator("text")).to_have_text("2/3")
    desk.call("setSelection", None)
    expect(infantry.locator("text")).to_have_text("3")


def test_targets_are_lit_and_the_rest_is_dimmed(desk: Table) -> None:
    def dimmed(space: str) -> bool:
        return desk.page.locator(".map-veil").first.evaluate(
            "(veil, space) => veil.isPointInFill(new DOMPoint(...map.layout.spaces[space].centre))",
            space,
        )

    desk.call("setSelection", {"space": "Russia"})
    desk.call("setTargets", {"West Russia": "attack", "Russia": "move"})
    assert [dimmed(space) for space in ("West Russia", "Russia", "Germany")] == [False, False, True]
    expect(desk.spot("West Russia")).to_have_attribute("data-tone", "attack")
    desk.call("setTargets", None)
    assert not dimmed("Germany")
    expect(desk.page.locator(".map [data-tone]")).to_have_count(0)


def test_cargo_is_drawn_on_its_ship_and_can_be_clicked(desk: Table) -> None:
    cargo = [{"kind": kind, "power": "USA", "count": 1} for kind in ("inf", "arm")]
    desk.show({"SZ 8": {"stacks": [stack("trn", "UK", cargo=cargo, spent=True)]}})
    transport = desk.counter("SZ 8", "UK trn")
    expect(transport).to_have_accessible_name(
        "1 UK transport, carrying 1 USA infantry and 1 USA tank, moved, in SZ 8"
    )
    transport.locator('[data-carried="arm"]').click()
    assert desk.heard("onStack")[0]["cargo"] == 1


@pytest.mark.parametrize("crowd", [15, 60])
def test_counters_never_overlap_however_crowded(desk: Table, crowd: int) -> None:
    crowded = ["United Kingdom", "SZ 6", "SZ 7", "Western Europe", "Gibraltar", "SZ 12"]
    stacks = [stack("inf", "UK", key=str(number)) for number in range(crowd)]
    desk.call("show", {"spaces": {name: {"stacks": stacks} for name in crowded}})
    plates = desk.page.locator(".map-plate").evaluate_all(
        "plates => plates.map((plate) => plate.getBoundingClientRect().toJSON())"
    )
    assert len(plates) == crowd * len(crowded)
    for a, b in combinations(plates, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 0.1


def test_a_movable_stack_is_dragged_and_any_other_pans(desk: Table) -> None:
    desk.drag(middle(desk.counter("Russia", "USSR arm")), middle(desk.spot("West Russia")))
    assert [drag["stack"]["key"] for drag in desk.heard("onDragStart")] == ["USSR arm"]
    assert desk.heard("onDragOver")[-1]["over"] == "West Russia"
    assert [(drag["space"], drag["over"]) for drag in desk.heard("onDrop")] == [
        ("Russia", "West Russia")
    ]

    x, y = middle(enemy := desk.counter("Germany", "Germany inf"))
    desk.drag((x, y), (x + 100, y))
    assert middle(enemy) == pytest.approx((x + 100, y), abs=1)
    assert len(desk.heard("onDragStart")) == 1
    assert desk.heard("onStack") == desk.heard("onSpace") == []


def test_escape_calls_off_a_drag(desk: Table) -> None:
    tanks = middle(desk.counter("Russia", "USSR arm"))
    desk.drag(tanks, middle(desk.spot("West Russia")), release=False)
    desk.page.keyboard.press("Escape")
    desk.page.mouse.up()
    assert [drag["over"] for drag in desk.heard("onDrop")] == [None]
    expect(desk.page.locator(".map-ghost")).to_have_count(0)


def test_the_world_wraps_lap_after_lap(desk: Table) -> None:
    for _ in range(3):
        desk.drag((1300, 700), (100, 700))
    japan, alaska = middle(desk.spot("Japan")), middle(desk.spot("Alaska"))
    assert 0 < japan[0] < alaska[0] < 1440

    desk.counter("Alaska", "USA inf").click()
    for space in ("Western Canada", "Soviet Far East"):
        x, y = middle(desk.spot(space))
        desk.page.mouse.click(x - 35, y)
    assert desk.heard("onStack")[0]["space"] == "Alaska"
    assert [c["space"] for c in desk.heard("onSpace")] == ["Western Canada", "Soviet Far East"]


def test_an_arrow_takes_the_short_way_over_the_seam(desk: Table) -> None:
    route = ["SZ 60", "SZ 57", "SZ 56", "SZ 55"]
    desk.call("setArrows", [{"route": route, "power": "Japan", "tone": "attack"}])
    desk.call("focus", route)
    arrow = box(desk.page.locator("[data-arrow]"))
    assert 0 < arrow["left"] < arrow["right"] < 1440
    assert arrow["left"] == pytest.approx(middle(desk.spot("SZ 60"))[0], abs=60)
    assert arrow["right"] == pytest.approx(middle(desk.spot("SZ 55"))[0], abs=60)


def test_markers_of_one_space_stand_side_by_side(desk: Table) -> None:
    desk.call("setMarkers", [{"space": "Germany", "kind": kind} for kind in ("battle", "raid")])
    battle = box(desk.page.get_by_role("img", name="Battle in Germany"))
    raid = box(desk.page.get_by_role("img", name="Bombing raid in Germany"))
    assert battle["x"] + 0.9 * battle["width"] < raid["x"]


def test_the_wheel_zooms_about_the_mouse(desk: Table) -> None:
    desk.call("focus", ["Germany"])
    before, spot = box(desk.spot("Balkans")), middle(desk.spot("Balkans"))
    desk.page.mouse.move(*spot)
    desk.page.mouse.wheel(0, -200)
    desk.page.wait_for_function(
        "([spot, was]) => spot.getBoundingClientRect().width > 1.3 * was",
        arg=[desk.spot("Balkans").element_handle(), before["width"]],
    )
    assert middle(desk.spot("Balkans")) == pytest.approx(spot, abs=2)


def test_focus_keeps_clear_of_panels_and_reveal_moves_only_if_it_must(
    sit: Callable[..., Table],
) -> None:
    desk = sit(**DESKTOP, reduced_motion="no-preference")
    desk.call("focus", ["Japan"], {"right": 800})
    expect(desk.spot("Germany")).not_to_be_in_viewport()
    desk.rest()
    assert 100 < (japan := middle(desk.spot("Japan")))[0] < 540
    desk.call("reveal", ["Midway"])
    assert middle(desk.spot("Japan")) == japan
    desk.call("reveal", ["Germany"])
    expect(desk.spot("Germany")).to_be_in_viewport()


def test_the_keyboard_steers_and_picks(desk: Table) -> None:
    whole = box(desk.spot("Germany"))
    for key in ("Tab", "+", "+"):
        desk.page.keyboard.press(key)
    closer = box(desk.spot("Germany"))
    desk.page.keyboard.press("ArrowLeft")
    assert closer["width"] > 2 * whole["width"]
    assert box(desk.spot("Germany"))["x"] > closer["x"] + 100

    for key in ("Tab", "Enter"):
        desk.page.keyboard.press(key)
    (click,) = desk.heard("onStack")
    assert click["stack"]["movable"]
    expect(desk.counter(click["space"], click["stack"]["key"])).to_be_in_viewport()
    desk.page.keyboard.press("0")
    assert box(desk.spot("Germany"))["width"] == pytest.approx(whole["width"], abs=1)


def test_a_finger_that_just_misses_a_counter_still_picks_it(phone: Table) -> None:
    phone.show({"Russia": {"stacks": [stack("arm", "USSR", movable=True)]}})
    tank = box(phone.counter("Russia", "USSR arm"))
    assert tank["width"] >= 36
    phone.page.touchscreen.tap(tank["x"] + tank["width"] / 2, tank["bottom"] + 7)
    assert [(click["space"], click["touch"]) for click in phone.heard("onStack")] == [
        ("Russia", True)
    ]


def test_a_long_press_is_a_right_click(phone: Table) -> None:
    x, y = middle(phone.counter("Russia", "USSR inf"))
    session = phone.page.context.new_cdp_session(phone.page)
    session.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    phone.page.wait_for_function("() => heard.some(([name]) => name === 'onStack')")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert [click["secondary"] for click in phone.heard("onStack")] == [True]


def test_fingers_drag_pan_and_pinch(phone: Table) -> None:
    target = middle(phone.spot("West Russia"))
    phone.touch([middle(phone.counter("Russia", "USSR inf"))], [(200, 300)], [target])
    assert [drag["over"] for drag in phone.heard("onDrop")] == ["West Russia"]

    x, y = middle(phone.spot("Russia"))
    phone.touch([(x, y)], [(x - 30, y)], [(x - 60, y)])
    assert middle(phone.spot("Russia")) == pytest.approx((x - 60, y), abs=1)

    before = box(phone.spot("Russia"))["width"]
    phone.touch([(150, 600), (250, 600)], [(120, 600), (280, 600)], [(100, 600), (300, 600)])
    assert box(phone.spot("Russia"))["width"] == pytest.approx(2 * before, rel=0.05)
    assert phone.heard("onSpace") == phone.heard("onStack") == []


def test_a_board_with_edges_stops_at_them_and_fits_beside_a_panel(
    sit: Callable[..., Table],
) -> None:
    table = sit("europe", **DESKTOP)
    ground = table.page.locator(".map-tile")
    table.call("focus", ["United States"])
    table.drag((200, 400), (1400, 400))
    assert box(ground)["left"] == pytest.approx(0, abs=1)
    table.call("setInsets", {"right": 400})
    table.call("fit")
    assert (box(ground)["left"], box(ground)["right"]) == pytest.approx((0, 1040), abs=1)


def test_a_convoy_zone_is_tinted_by_its_holder(sit: Callable[..., Table]) -> None:
    table = sit("europe", **DESKTOP)
    zone = table.page.locator('[data-space="Soviet Convoy"]')
    expect(zone).to_have_attribute("fill", POWERS["USSR"].convoy)
    table.show({"Soviet Convoy": {"owner": "Germany"}})
    expect(zone).to_have_attribute("fill", POWERS["Germany"].convoy)


def test_land_is_hatched_while_nobody_owns_it(desk: Table) -> None:
    land = desk.page.locator('[data-space="Persia"]').first
    desk.show({"Persia": {"owner": None}})
    expect(land).to_have_attribute("fill", NEUTRAL)
    desk.show({"Persia": {"owner": "Japan"}})
    assert land.get_attribute("fill") in POWERS["Japan"].lands


def test_damage_shows_on_the_factory_until_it_is_repaired(desk: Table) -> None:
    desk.show({"Germany": set_up()["Germany"] | {"damage": 12}})
    damaged = desk.page.locator("[data-damage]")
    expect(damaged).to_have_attribute("data-stack", "Germany ic")
    expect(damaged).to_contain_text("\N{MINUS SIGN}12")
    desk.show()
    expect(damaged).to_have_count(0)


def test_a_kind_and_a_power_without_art_get_plain_symbols(desk: Table) -> None:
    desk.show({"Russia": {"owner": "Atlantis", "stacks": [stack("zeppelin", "Atlantis", 1)]}})
    symbols = desk.counter("Russia", "Atlantis zeppelin").locator("use").all()
    assert [symbol.get_attribute("href") for symbol in symbols] == ["#unit-other", "#mark-other"]
    expect(desk.page.locator('[data-space="Russia"]').first).to_have_attribute(
        "fill", re.compile("|".join(OTHER.lands))
    )
