import re

import pytest
from playwright.sync_api import expect

from tests.club.server import Club


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A club of its own, because a ban changes the standings that other tests read."""
    with Club(tmp_path_factory.mktemp("council") / "data") as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.mark.slow
def test_from_a_report_of_cheating_to_restored_ratings(club, visit):
    cheat, victim, officer = map(club.sign_up, ("Cardsharp", "Honest", "Provost"))
    officer.submit(re.search(r"/administrator/\S+", club.output)[0])
    for player in (cheat, victim):
        visit("/ladders/europe/", player).get_by_role("button", name="Join this ladder").click()

    sharp = visit("/ladders/europe/challenge/?opponents=Honest", cheat)
    sharp.get_by_role("button", name="Send the challenge").click()
    expect(sharp.get_by_role("button", name="Withdraw")).to_be_visible()
    honest = visit(sharp.url, victim, phone=True)
    honest.get_by_role("button", name="Accept").tap()
    expect(honest.get_by_text("The match has begun")).to_be_visible()
    for player, bid in ((cheat, 9), (victim, 14)):
        assert player.submit("/games/1/", "/games/1/join", bid=bid).is_redirect
    assert victim.submit("/games/1/concede").is_redirect

    honest.goto("/ladders/europe/")
    expect(honest.get_by_role("row", name="Honest")).to_contain_text("1385")
    honest.get_by_role("link", name="Cardsharp", exact=True).tap()
    honest.get_by_role("link", name="Report", exact=True).tap()
    honest.get_by_label("What is it about?").select_option("Cheating")
    honest.get_by_label("Game number").fill("1")
    honest.get_by_label("What happened?").fill("He signed in as me, and conceded.")
    honest.get_by_role("button", name="Send the report").tap()
    expect(honest.get_by_text("Your report is with the officers")).to_be_visible()

    desk = visit("/", officer)
    desk.get_by_role("banner").get_by_text("More").click()
    desk.get_by_role("link", name=re.compile(r"Council\s*1")).click()
    desk.get_by_role("link", name="Report 1").click()
    desk.get_by_label("Ban for cheating").check()
    desk.get_by_label("Reason").fill("Used an opponent's account.")
    desk.get_by_role("button", name="Decide").click()
    expect(desk.get_by_role("row", name="Honest")).to_contain_text(re.compile(r"1385\s*1400"))
    desk.get_by_role("button", name="Ban for cheating").click()
    expect(desk.get_by_text("No report waits for you")).to_be_visible()

    honest.reload()
    expect(honest.get_by_text("Banned for cheating")).to_be_visible()
    honest.goto("/ladders/europe/")
    expect(honest.get_by_role("row", name="Honest")).to_contain_text("1400")
    expect(honest.get_by_role("row", name="Cardsharp")).to_have_count(0)
    assert "was 1385, now 1400" in club.mail_to(victim, "nulled").get_body("plain").get_content()
    sharp.goto("/settings/")
    expect(sharp.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "has been banned" in club.visitor("Cardsharp").sign_in().text
