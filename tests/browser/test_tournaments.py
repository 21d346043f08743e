from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.club.server import Club
from tests.club.tournaments.served import appoint

pytestmark = pytest.mark.slow


@pytest.fixture
def club(tmp_path):
    """One of its own, since this test takes the administrator's office."""
    with Club(tmp_path / "data") as running:
        yield running
    assert "Traceback" not in running.output, running.output


def test_from_an_announcement_through_bids_and_a_walkover_to_the_title(club, visit):
    officer = visit("/", appoint(club, "Adjutant"))
    officer.get_by_role("link", name="Tournaments").click()
    officer.get_by_role("link", name="Announce a tournament").click()
    officer.get_by_label("Name").fill("Winter Cup")
    officer.get_by_label("Ladder", exact=True).select_option(label="Europe")
    officer.get_by_role("radio", name="Played elsewhere").check()
    officer.get_by_label("Entry closes").fill(f"{datetime.now(UTC) + timedelta(3):%Y-%m-%dT%H:%M}")
    officer.get_by_role("button", name="Announce it").click()
    expect(officer.get_by_text("Nobody has entered yet")).to_be_visible()

    top, middle, low = pages = [
        visit("/tournaments/", club.sign_up(name), phone=True)
        for name in ("Ace", "Bren", "Churchy")
    ]
    for page in pages:
        page.get_by_role("link", name="Winter Cup").tap()
        page.get_by_role("button", name="Enter").tap()
        expect(page.get_by_text("You are entered")).to_be_visible()
    officer.reload()
    officer.get_by_role("button", name="Close entry and start now").click()
    semi_finals = officer.get_by_role("list", name="Semi-finals").get_by_role("listitem")
    expect(semi_finals).to_contain_text(["Bye", "Churchy"])

    for page, bid in ((middle, "9"), (low, "14")):
        page.reload()
        page.get_by_role("link", name="Go to game").tap()
        page.get_by_label("Your bid for the Allies").fill(bid)
        with page.expect_navigation():
            page.get_by_role("button", name="Seal the bid").tap()
    middle.goto(f"{middle.url}concede")
    with middle.expect_navigation():
        middle.get_by_role("button", name="Concede").tap()

    top.reload()
    expect(top.get_by_role("heading", name="Against Churchy")).to_be_visible()
    assert top.evaluate("document.documentElement.scrollWidth") == 390
    top.get_by_role("link", name="Withdraw").tap()
    top.get_by_role("button", name="Withdraw").tap()
    expect(top.get_by_role("list", name="Final", exact=True)).to_contain_text("Walkover")
    officer.goto("/tournaments/")
    expect(officer.get_by_role("link", name="Winter Cup")).to_contain_text("Won by Churchy")
