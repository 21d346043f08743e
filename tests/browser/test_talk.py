import pytest
from playwright.sync_api import expect

from tests.browser.board import Board

pytestmark = pytest.mark.slow


def said(board):
    return board.panel.locator(".said")


def test_players_talk_at_the_board(club, axis, allies, visit):
    game = club.open_game(axis, allies)
    german = Board.open(visit, game, axis)
    soviet = Board.open(visit, game, allies, phone=True)
    step = german.step
    german.press(german.button("Talk"))
    box = german.panel.get_by_label("Say something")
    box.fill("x" * 1001)
    box.press("Enter")
    expect(german.panel.get_by_role("alert")).to_contain_text("Shorten it by 1.")
    expect(box).to_have_value("x" * 1001)
    words = f"<b>Good luck</b> in Game {game} " + "w" * 200
    box.fill(words)
    german.button("Send").dblclick()
    expect(box).to_have_value("")

    soviet.press(soviet.button("Talk 1 unread"))
    expect(said(soviet)).to_have_text([words])
    expect(said(soviet).get_by_role("link")).to_have_attribute("href", f"/games/{game}/")
    expect(soviet.button("Talk")).to_be_visible()
    assert soviet.panel.evaluate("panel => panel.querySelector('.panel-body').scrollWidth") <= 390

    box.press_sequentially("Half a thou")
    soviet.panel.get_by_label("Say something").fill("And you")
    soviet.press(soviet.button("Send"))
    expect(said(german)).to_have_text([words, "And you"])
    expect(box).to_have_value("Half a thou")
    expect(box).to_be_focused()
    assert german.step == step
    assert soviet.errors == []


def test_talk_in_a_waiting_game_needs_no_javascript(axis, visit):
    opened = axis.submit("/games/new/?edition=revised", side="Axis", opponent="anyone")
    address = opened.headers["location"]
    page = visit(address, axis, phone=True, java_script_enabled=False)
    page.get_by_label("Say something").fill("A move a day\nsuits me")
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page).to_have_url(f"{address}#talk-public")
    assert page.locator(".remarks .words").inner_text() == "A move a day\nsuits me"
    axis.submit(address, f"{address}withdraw")


def test_a_topic_from_its_start_to_a_reply_that_is_read(club, axis, allies, visit):
    asker = visit("/board/rules/", axis)
    asker.get_by_role("link", name="Start a topic").click()
    asker.get_by_label("Title").fill("May tanks blitz a factory?")
    asker.get_by_label("Your post").fill("It came up yesterday.")
    asker.get_by_role("button", name="Post topic").click()
    expect(asker.locator("article")).to_contain_text("It came up yesterday.")

    helper = visit("/board/", allies, phone=True)
    helper.get_by_role("link", name="May tanks blitz a factory?").click()
    helper.get_by_label("Your reply").fill("That depends on the edition.")
    helper.get_by_role("button", name="Post reply").click()
    letter = club.mail_to(axis, "New reply: May tanks blitz a factory?")
    assert "That depends on the edition." in letter.get_body(["plain"]).get_content()

    asker.goto("/board/rules/")
    with asker.expect_response("**/read"):
        asker.locator(".unread").get_by_role("link").click()
    expect(asker.locator(":target")).to_contain_text("That depends on the edition.")
    asker.goto("/board/rules/")
    expect(asker.locator(".unread")).to_have_count(0)
