"""Members' text stays text where scripts draw it. The other pages are in tests/club/security."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import fieldpost.club
from tests.browser import allied
from tests.browser.board import Board
from tests.club.security.awkward import AWKWARD

MARKUP_FROM_TEXT = re.compile(r"(inner|outer|Adjacent)HTML|DOMParser|ContextualFragment|srcdoc")


def test_only_two_scripts_turn_text_into_markup():
    """The calculator takes a piece of its page from the server, and the map its drawings."""
    scripts = Path(fieldpost.club.__file__).parent.rglob("*.js")
    found = {path.name for path in scripts if MARKUP_FROM_TEXT.search(path.read_text())}
    assert found == {"calculator.js", "svg.js"}


@pytest.mark.slow
def test_every_tab_of_both_boards_shows_text_as_it_was_typed(club, axis, allies, visit):
    two_sided = club.open_game(axis, allies)
    allies.order(two_sided, f"Purchases: 1 inf # {AWKWARD}")
    simultaneous = allied.open_game(axis, allies, club.sign_up("O'Hara"))
    allied.send(allies, simultaneous, text=AWKWARD)
    for game in (two_sided, simultaneous):
        said = axis.post(f"/games/{game}/talk/say", channel="public", text=AWKWARD, key="")
        said.raise_for_status()
    for board in (Board.open(visit, two_sided, allies), allied.Seat(visit, simultaneous, allies)):
        tabs = board.panel.get_by_role("navigation").get_by_role("button")
        board.press(tabs.filter(has_text="Talk"))
        expect(board.panel.locator(".said")).to_have_text(AWKWARD)
        for tab in tabs.all():
            board.press(tab)
            assert board.page.locator("x-y, [onx]").count() == 0
