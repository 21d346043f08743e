import re
from hashlib import sha256

from playwright.sync_api import expect

from tests.club.server import PASSWORD


def test_a_stranger_signs_up_and_invites_a_member_who_accepts_on_a_phone(club, allies, visit):
    host = visit("/")
    host.get_by_role("link", name="Join the club").click()
    host.get_by_label("Nickname").fill("Desert Fox")
    host.get_by_label("E-mail address").fill("fox@example.org")
    host.get_by_label("Password").fill(PASSWORD)
    host.get_by_role("button", name="Sign up").click()
    expect(host.get_by_text("No post for you yet")).to_be_visible()

    host.get_by_role("link", name="Open a game").first.click()
    expect(host.get_by_label("Their nickname")).to_be_hidden()
    host.get_by_label("Invite a member").check()
    host.get_by_label("Their nickname").fill(allies.nickname)
    expect(host.get_by_label("Your share in the dice")).to_have_value(re.compile(r"\w{28}"))
    browsers_words = host.get_by_label("Your share in the dice").input_value()
    host.get_by_role("button", name="Open the game").click()
    withdraw = host.get_by_role("button", name="Withdraw the game")
    expect(withdraw).to_be_visible()

    guest = visit("/", allies, phone=True)
    guest.get_by_role("link", name=re.compile("Desert Fox.*Invitation")).tap()
    guest.get_by_label("Your share in the dice").fill("tally-ho")
    guest.get_by_role("button", name="Play the Allies").tap()

    expect(host.locator("body.full-screen")).to_be_visible(timeout=30_000)
    record = allies.http.get(f"{host.url}record.txt").text
    assert f"Entropy: Axis {sha256(browsers_words.encode()).hexdigest()}" in record
    assert f"Entropy: Allies {sha256(b'tally-ho').hexdigest()}" in record


def test_a_game_can_be_opened_without_javascript(axis, visit):
    page = visit("/games/new/", axis, java_script_enabled=False)
    page.get_by_label("Myself").check()
    page.get_by_role("button", name="Open the game").click()
    page.wait_for_url(re.compile(r"/games/\d+/$"))
    assert "left to the club" in axis.http.get(f"{page.url}dice").text


def test_every_page_fits_a_phone(club, axis, visit):
    nickname = "W" * 30
    member = club.sign_up(nickname)
    game = club.open_game(axis, member)
    member.order(game, "Research: 4 dice for rockets")
    waiting = axis.submit("/games/new/", side="Axis", opponent="member", nickname=nickname)
    page = visit("/", member, phone=True)
    for path in [
        *("/", "/games/", "/games/new/", waiting.headers["location"], f"/games/{game}/dice"),
        *("/accounts/email/", "/accounts/password/change/", "/no-such-page"),
    ]:
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
