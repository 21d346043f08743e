import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.club.clocks.ageing import age
from tests.club.letters import text_of

pytestmark = pytest.mark.slow


def test_from_silence_through_a_claim_to_the_commanders_decision(club, visit):
    patient, silent, officer = map(club.sign_up, ("Patient", "Silent", "Umpire"))
    club.sql(
        "INSERT INTO members_office (member_id, role) "
        "SELECT id, 'commander' FROM members_member WHERE nickname = 'Umpire'"
    )
    game = club.open_game(patient, silent)
    age(club, game, 6)

    claimant = visit(f"/games/{game}/about", patient)
    claimant.get_by_role("link", name="Claim a forfeit").click()
    claimant.get_by_label("How have you tried").fill("I wrote on Monday.")
    claimant.get_by_role("button", name="Send the claim").click()
    expect(claimant.get_by_role("button", name="Withdraw the claim")).to_be_visible()

    late = visit("/absences/", silent, phone=True)
    late.get_by_label("Last day away").fill(f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}")
    late.get_by_label("Note").fill("In hospital")
    late.get_by_role("button", name="Announce it").tap()
    expect(late.get_by_role("button", name="I am back")).to_be_visible()
    late.goto("/")
    late.get_by_role("link", name="answer it").tap()
    late.get_by_label("Your answer").fill("I am back on Friday.")
    late.get_by_role("button", name="Send the answer").tap()
    expect(late.get_by_text("Silent answers")).to_be_visible()

    commander = visit(claimant.url, officer)
    commander.get_by_label("Turn it down").check()
    commander.get_by_label("Your reason").fill("Illness is a good excuse.")
    commander.get_by_role("button", name="Give the decision").click()
    expect(commander.get_by_text("Your decision is logged")).to_be_visible()
    claimant.goto(f"/games/{game}/about")
    expect(claimant.locator("#clock")).to_contain_text(re.compile("In hospital.*stopped", re.S))


def test_a_slow_play_warning_is_cleared_by_the_link_in_its_letter(club, visit):
    brisk, slow = map(club.sign_up, ("Brisk", "Tardy"))
    slow.submit("/ladders/revised/", "/ladders/revised/join")
    form = "/ladders/revised/challenge/?opponents=Tardy"
    challenge = brisk.submit(form, kind="reported", dice="standard").headers["location"]
    match = slow.submit(challenge, f"{challenge}accept").headers["location"]
    age(
        club,
        int(
            re.search(r'href="/games/(\d+)/"', slow.http.get(match, follow_redirects=True).text)[1]
        ),
        8,
    )

    sender = visit(match, brisk)
    sender.get_by_role("button", name="Send a slow-play warning").click()
    expect(sender.locator("#clock")).to_contain_text("Letters sent: 1 of 3")
    link = re.search(r"/slow-play/link/\S+", text_of(club.mail_to(slow, "First slow-play")))[0]
    stranger = visit(link, phone=True)
    stranger.get_by_role("button", name="Clear the warning").tap()
    expect(stranger.get_by_role("heading", name="The warning is cleared")).to_be_visible()
    sender.goto("/slow-play/")
    expect(sender.get_by_text("Cleared without a move")).to_be_visible()
