"""Looking back, trying moves, and playing a plan."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board

pytestmark = pytest.mark.slow

SOVIET_TURN = """Purchases: 8 inf
Combat movement:
  3 inf, 1 art, 2 arm from Russia to West Russia
  3 inf, 1 arm from Archangel to West Russia
Combat:
Non-combat moves:
  1 inf from Kazakh to Caucasus
Placing: 8 inf in Russia"""


def test_a_player_steps_through_the_game_and_plays_a_plan_from_a_sandbox(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["low-luck", "no-technology"])
    axis.order(game, "OOL West Russia = inf, art, arm")
    allies.order(game, SOVIET_TURN)
    board = Board.open(visit, game, axis)
    page, failed = board.page, []
    page.on("response", lambda answer: answer.status < 400 or failed.append(answer.url))

    page.get_by_role("link", name="Since my last turn").click()
    expect(board.title).to_have_text("Since your last turn")
    expect(board.panel).to_contain_text("Battle in West Russia")
    board.press(board.button("Next phase"))
    expect(board.title).to_have_text("USSR turn 1: purchases")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("/history/R1CMS$"))
    page.reload()
    expect(board.title).to_have_text("USSR turn 1: combat moves")
    expect(page.locator(".map-arrow-shaft")).to_have_count(2)
    expect(board.counter("West Russia", "inf", "Germany")).to_be_attached()
    board.press(board.button("Order"))
    board.press(board.button("Next order"))
    expect(board.panel.get_by_role("article", name="Battle in West Russia")).to_be_visible()
    board.panel.get_by_label("Go to a turn").select_option("USSR turn 1")
    expect(page).to_have_url(re.compile("/history/R1$"))

    board.press(board.button("Try moves in a sandbox"))
    expect(board.panel).to_contain_text("Its dice are its own")
    board.go_on()
    board.buy(infantry=2)
    board.order("Step back")
    expect(board.cash("Germany")).to_have_text("40")
    board.buy(infantry=1)  # The first two are still in the cart.
    board.move("Belorussia", "West Russia", inf=3)
    expect(board.panel).to_contain_text("%")
    board.press(board.panel.get_by_role("link", name="Keep as a plan"))
    expect(page.get_by_label("Orders")).to_have_value(re.compile("3 inf from Belorussia to West"))
    page.get_by_role("button", name="Keep the plan").click()
    expect(page.get_by_text("The plan is kept")).to_be_visible()

    page.get_by_role("link", name=f"← Game {game}").click()
    expect(board.panel).to_contain_text("Waiting for")
    allies.order(game, "Done")
    expect(board.panel).to_contain_text("Your plan fits the position")
    expect(board.cash("Germany")).to_have_text("40")
    board.order("Play the plan")
    expect(board.cash("Germany")).to_have_text("31")
    expect(board.counter("West Russia", "inf", "Germany")).to_be_attached()
    expect(board.button("Play the plan")).to_have_count(0)
    # The odds of a move that is only pointed at are refused if the move itself gets there first.
    assert [url for url in failed if "odds?moves=" not in url] == []
