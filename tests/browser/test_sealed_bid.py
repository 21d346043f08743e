import pytest
from playwright.sync_api import expect

from tests.browser.board import Board

pytestmark = pytest.mark.slow


def test_two_members_bid_for_the_allies_and_reach_the_board(axis, allies, visit):
    host = visit("/games/new/?edition=europe", axis)
    host.get_by_label("Sealed bid for the Allies").check()
    host.get_by_label("Invite a member").check()
    host.get_by_label("Their nickname").fill(allies.nickname)
    host.get_by_role("button", name="Open the game").click()
    host.get_by_label("Your bid for the Allies").fill("17")
    host.get_by_role("button", name="Seal the bid").click()
    expect(host.locator("#own-bid")).to_contain_text("17")

    guest = visit(host.url, allies, phone=True)
    expect(guest.get_by_text("Bid sealed", exact=True)).to_be_visible()
    assert guest.evaluate("document.documentElement.scrollWidth") <= 390
    guest.get_by_label("Your bid for the Allies").fill("15")
    guest.get_by_role("button", name="Seal the bid").tap()

    german, allied = Board(host), Board(guest, touch=True)
    assert german.has_the_move
    assert not allied.has_the_move
    german.button("Game").click()
    host.get_by_role("link", name="Players and result").click()
    expect(host.locator("#bids")).to_contain_text(f"go to {allies.nickname}, with a bid of 15")

    # The game ends away from the board, and the open board hears of it.
    host.get_by_role("link", name="Resign").click()
    host.get_by_role("button", name="Concede").click()
    expect(guest.locator(".banner")).to_have_text("Victory for the Allies")
