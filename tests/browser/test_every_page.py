"""axe on one page of each kind in the demo club, and on the boards' states, in both sizes."""

import re

import pytest
from playwright.sync_api import expect

from fieldpost.club.demo import PASSWORD
from tests.browser import axe
from tests.browser.allied import Seat, open_game, send
from tests.browser.board import Board, fight
from tests.browser.conftest import DESKTOP, PHONE
from tests.club.server import Club

pytestmark = [pytest.mark.slow, pytest.mark.once]

# No link leads to these, or their view shows other things too.
FURTHER = (
    *("/api/", "/games/1/about", "/games/1/dice", "/games/1/luck/", "/games/1/charts/"),
    *("/games/1/talk/public/", "/games/1/corrections/", "/games/1/plans/", "/sandboxes/"),
    *("/tournaments/1/", "/tournaments/2/", "/rules/allied/", "/board/search/?q=the"),
    *("/games/new/?edition=aa50-1941", "/odds/?attacker=3+inf,1+art&defender=2+inf"),
)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("demo") / "data", "--demo") as demo:
        yield demo


@pytest.fixture(scope="module")
def officer(club):
    member = club.visitor("demo1")
    member.sign_in(PASSWORD)
    member.submit(re.search(r"/administrator/\w+/", club.output)[0])
    for role in ("moderator", "commander", "director"):
        member.submit("/officers/appoint/", member="demo1", role=role)
    return member


@pytest.fixture
def found():
    faults = {}
    yield faults
    assert {where: some for where, some in faults.items() if some} == {}


def in_both_sizes(page):
    faults = []
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size["viewport"])
        faults += axe.faults(page)
    return faults


def in_every_tab(board):
    faults = []
    for tab in reversed(board.panel.get_by_role("navigation").get_by_role("button").all()):
        tab.click()
        faults += in_both_sizes(board.page)
    return faults


def test_pages(officer, visit, found):
    page, seen = visit("/", officer), set()
    for path in axe.walk(page, seen, "/", *FURTHER):
        found[path] = in_both_sizes(page)
        if path.startswith("/admin/"):  # Only these have a dark scheme.
            page.emulate_media(color_scheme="dark")
            page.reload()  # or its links are caught half-way between their colours
            found[path] += axe.faults(page)
            page.emulate_media(color_scheme="light")
    page = visit("/")
    for path in axe.walk(page, seen, "/"):
        found[f"{path} signed out"] = in_both_sizes(page)
    assert len(found) > 90


def test_the_board(club, officer, visit, found):
    board = Board.open(visit, club.open_game(officer, officer), officer)
    page = board.page
    found["research"] = in_both_sizes(page)
    board.order("Skip research")
    found["purchases"] = in_both_sizes(page)
    board.buy(infantry=2)
    board.pick("Russia", inf=3)
    board.bring_into_view(board.spot("West Russia")).click(button="right")
    expect(board.chooser).to_be_visible()
    found["chooser"] = in_both_sizes(page)
    with board.ordering():
        board.chooser.locator(".place").first.click()
    board.go_on()
    board.order("Fight: West Russia")
    found["battle"] = in_both_sizes(page)
    fight(board, board)
    board.close_results()
    board.order("End moves and place units")
    found["tabs"] = in_every_tab(board)
    board.press(board.primary)
    found["question"] = in_both_sizes(page)

    page.goto(f"{page.url}history/")
    found["history"] = in_every_tab(Board(page))
    board.press(board.button("Try moves in a sandbox"))
    page.wait_for_url(re.compile("sandbox"))
    found["sandbox"] = in_every_tab(Board(page))


def test_house_rules_on_the_board(club, officer, visit, found):
    [(game,)] = club.sql("SELECT number FROM games_game WHERE options LIKE '%partisans%'")
    player = club.visitor("demo2")
    player.sign_in(PASSWORD)
    found["tabs"] = in_every_tab(Board.open(visit, game, player))


def test_allieds_board(club, officer, visit, found):
    players = officer, club.sign_up("Second"), club.sign_up("Third")
    game = open_game(*players, cards_drawn=5)
    red = Seat(visit, game, officer)
    red.click(next(iter(red.view["offers"])))
    found["province"] = in_both_sizes(red.page)
    for round_ in (1, 2):
        for player in players:
            send(player, game, ready=True)
        red.reaches(round_)
    found["tabs"] = in_every_tab(red)
    red.write("march on Rome")
    expect(red.panel.locator('[data-status="rejected"]')).to_be_visible()
    found["fault"] = in_both_sizes(red.page)
    red.page.goto(f"/games/{game}/about")
    found["plain page"] = in_both_sizes(red.page)
