import re

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.club.openings import ATTACK, FIGHT

# Leningrad and Calcutta are left empty, so the Axis reach eight cities without a die.
SOVIET_TURN = """
Non-combat moves:
  3 inf, 1 ftr from Karelia to Archangel
Done
"""
BRITISH_TURN = """
Non-combat moves:
  3 inf, 1 aa from India to Persia
Done
"""


def take(board: Board, origin: str, city: str, how: str = "") -> None:
    board.order("Buy nothing")
    board.move(origin, city, how, inf=1)
    board.go_on()
    board.order("End moves and place units")
    board.order(re.compile("^End turn"))


def test_the_axis_win_with_eight_cities(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["victory-8", "no-technology"])
    winner, loser, spectator = (Board.open(visit, game, who) for who in (axis, allies, None))

    with loser.ordering():
        loser.type(SOVIET_TURN)
    winner.catch_up(loser)
    take(winner, "Eastern Europe", "Karelia S.S.R.", "Attack")
    loser.catch_up(winner)
    with loser.ordering():
        loser.type(BRITISH_TURN)
    winner.catch_up(loser)
    take(winner, "French Indochina", "India")
    expect(spectator.page.locator(".race .score")).to_have_text(["Allies 4", "8 Axis"])
    expect(spectator.page.locator(".banner")).to_be_hidden()

    loser.catch_up(winner)
    loser.type("Done")
    for board in (winner, loser, spectator):
        expect(board.page.locator(".banner")).to_have_text("Victory for the Axis")
        expect(board.panel.locator(".verdict")).to_contain_text("Panzer")
        expect(board.panel.locator(".verdict")).to_contain_text("8 victory cities")
        expect(board.primary).to_be_hidden()
        assert board.errors == []


def test_resigning_asks_first_and_ends_even_a_battle(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["low-luck"])
    allies.order(game, ATTACK + FIGHT)
    board = Board.open(visit, game, axis)
    expect(board.title).to_have_text("Battle in West Russia, round 1")
    board.press(board.button("Game"))
    board.press(board.button("Resign"))
    board.dialog.get_by_role("button", name="Go back").click()
    assert axis.state(game)["winner"] is None

    board.press(board.button("Resign"))
    board.dialog.get_by_role("button", name="Resign").click()
    expect(board.title).to_have_text("The Allies have won")
