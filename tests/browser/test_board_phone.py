import re

from playwright.sync_api import expect

from tests.browser.board import Board, fight


def test_a_turn_by_touch(club, axis, visit):
    game = club.open_game(axis, axis)
    board = Board.open(visit, game, axis, phone=True)
    board.order("Skip research")
    board.buy(infantry=2)

    board.choose("Russia")
    board.press(board.button("All: Infantry"))
    board.press(board.button("More: Fighter"))
    assert board.page.locator("#over-map").bounding_box()["height"] > 400
    with board.ordering():
        board.choose("West Russia")
    board.move("Archangel", "West Russia", inf=3, arm=1)
    board.go_on()
    board.order("Fight: West Russia")
    fight(board, board)
    board.close_results()
    board.land_aircraft()
    board.order("End moves and place units")
    for _ in range(2):
        with board.ordering():
            board.choose("Caucasus")
    board.order(re.compile("^End turn"))

    expect(board.title).to_have_text("Germany: research")
    expect(board.counter("Caucasus", "inf")).to_have_attribute("data-count", "5")
    for tab in ("History", "Type", "Standing", "Game"):
        board.press(board.button(tab))
        assert board.panel.locator(".panel-body").evaluate("body => body.scrollWidth") <= 390
    assert board.errors == []
