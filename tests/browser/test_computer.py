from playwright.sync_api import expect

from tests.browser.board import Board
from tests.club.server import PASSWORD


def test_a_stranger_starts_a_game_against_the_computer_and_gets_its_answer(compiled, visit):
    page = visit("/", reduced_motion="reduce")
    page.get_by_role("link", name="Play the computer").click()
    page.get_by_label("Nickname").fill("Solitaire")
    page.get_by_label("E-mail address").fill("solitaire@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("radio", name="Axis").check()
    page.get_by_role("button", name="Start the game").click()

    board = Board(page)
    our_turn, ready = page.locator(".turn", has_text="Germany"), board.button("I am ready")
    expect(our_turn.or_(ready)).to_be_visible()
    if ready.is_visible():
        ready.click()
    expect(our_turn).to_be_visible()
    board.close_results()  # A page that has fallen behind shows the last battles first.
    board.panel.get_by_text("What happened in USSR turn 1").click()
    expect(board.panel.locator(".recap")).to_contain_text("USSR buys")
    assert board.has_the_move
