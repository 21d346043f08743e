"""A whole round of each other edition, from its set-up, on one page that plays both sides.

The dice are real. No order here depends on how an earlier battle went.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board, fight


@pytest.mark.slow
def test_a_round_of_classic(club, axis, visit):
    board = Board.open(visit, club.open_game(axis, axis, edition="classic"), axis)
    board.order("Skip research")
    board.buy(infantry=6)
    board.move("Caucasus", "Turkey", "paying 3 IPCs to violate Turkey", inf=1)
    expect(board.cash("USSR")).to_have_text("3")
    board.move("Caucasus", "Ukraine S.S.R.", inf=2)
    battle(board, "Ukraine S.S.R.")
    expect(board.spot("Turkey")).to_have_attribute("data-owner", "USSR")
    board.go_on()
    expect(board.panel.locator('[data-key="Factories can build"]')).to_contain_text("No limit")
    board.place("Infantry", "Karelia S.S.R.")
    expect(board.counter("Karelia S.S.R.", "inf")).to_have_attribute("data-count", "9")
    end_turn(board)

    board.press(board.button("More: Dice"))
    board.order("Roll 1 die for 5 IPCs")
    face = board.panel.locator(".research .die").first.get_attribute("aria-label")
    expect(board.panel.locator(".research")).to_have_count(2 if face.startswith("6") else 1)
    for power in ("Germany", "UK", "Japan", "USA"):
        sit_out(board, power)
    begins_round_2(board, "USSR")


def test_a_round_of_europe(club, axis, visit):
    board = Board.open(visit, club.open_game(axis, axis, edition="europe"), axis)
    board.press(board.button(re.compile("^Submarine")))
    board.order("Danish Sea")
    board.order("Keep 4 IPCs for Germany")
    board.order("Finish the cash advance")
    with board.ordering():
        board.choose("Leningrad")
    board.press(board.button("UK"))
    board.order("Keep 9 IPCs for UK")
    board.order("Finish the cash advance")
    expect(board.counter("Danish Sea", "sub")).to_have_attribute("data-count", "3")
    expect(board.counter("Leningrad", "inf")).to_have_attribute("data-count", "3")
    expect(board.cash("UK")).to_have_text("34")

    board.buy(tank=2)
    board.move("Barents Sea", "Soviet Convoy", sub=1)
    board.move("Finland", "Vyborg", inf=2)
    battle(board, "Vyborg")
    expect(board.spot("Soviet Convoy")).to_have_attribute("data-owner", "Germany")
    expect(board.income("USSR")).to_have_text("+20")
    board.go_on()
    board.place("Tank", "Germany")
    end_turn(board)
    for power in ("USSR", "UK", "USA"):
        sit_out(board, power)
    begins_round_2(board, "Germany")


def test_a_round_of_1941(club, axis, visit):
    board = Board.open(visit, club.open_game(axis, axis, edition="aa50-1941"), axis)
    board.press(board.button(re.compile("^Chart 1")))
    board.order("Roll 1 token for 5 IPCs")
    found = board.panel.locator(".research .die").first.get_attribute("aria-label") == "6, a hit"
    board.order("Buy nothing")
    board.move("Germany", "Karelia S.S.R.", "Bomb the factory", bmb=1)
    board.go_on()
    board.order("Bomb: Karelia S.S.R.")
    bombs = board.panel.locator('.report [data-hand="attacker"] .die')
    damage = min(4, int(bombs.get_attribute("aria-label"))) if bombs.count() else 0
    expect(board.cash("USSR")).to_have_text("30")
    board.close_results()
    board.land_aircraft()
    board.go_on()
    end_turn(board)

    board.order("Skip research")
    for _ in range(damage):
        board.press(board.button("More: Repair Karelia S.S.R."))
    board.buy(infantry=1)
    expect(board.cash("USSR")).to_have_text(str(27 - damage))
    board.move("East Poland", "Poland", inf=1)
    battle(board, "Poland")
    board.go_on()
    board.place("Infantry", "Karelia S.S.R.")
    end_turn(board)

    for power in ("Japan", "UK", "Italy", "USA"):
        sit_out(board, power)
    chinese_turn(board, "Sikang", 3)
    begins_round_2(board, "Germany")
    expect(board.primary).to_have_text("Skip research" if found else "Roll for the 1 token in hand")


@pytest.mark.slow
def test_a_round_of_1942_with_china_first(club, axis, visit):
    game = club.open_game(axis, axis, ["national-objectives"], "aa50-1942")
    board = Board.open(visit, game, axis)
    board.order("Skip research")
    board.order("Buy nothing")
    board.move("Kiangsu", "Fukien", inf=1)
    battle(board, "Fukien")
    board.go_on()
    income = int(board.income("Japan").inner_text())
    expect(board.primary).to_have_text(f"End turn and collect {income + 10} IPCs")
    end_turn(board)
    expect(board.cash("Japan")).to_have_text(str(31 + income + 10))

    for power in ("USSR", "Germany", "UK", "Italy"):
        sit_out(board, power)
    board.order("Play China's part of the turn first")
    chinese_turn(board, "Ningxia", 3, already=1)
    sit_out(board, "USA")
    begins_round_2(board, "Japan")


def battle(board: Board, space: str) -> None:
    board.go_on()
    board.order(f"Fight: {space}")
    fight(board, board)
    board.close_results()


def end_turn(board: Board) -> None:
    board.order(re.compile("^End turn"))


def sit_out(board: Board, power: str) -> None:
    while not board.primary.inner_text().startswith("End turn"):
        board.go_on()
    expect(board.title).to_have_text(f"{power}: placing")
    end_turn(board)


def chinese_turn(board: Board, space: str, recruits: int, already: int = 0) -> None:
    expect(board.title).to_have_text("China: combat movement")
    board.order("End combat moves")
    board.go_on()
    board.place("Infantry", space)
    expect(board.counter(space, "inf")).to_have_attribute("data-count", str(already + recruits))
    board.order("End turn")


def begins_round_2(board: Board, power: str) -> None:
    expect(board.page.locator(".turn")).to_have_text(f"Round 2{power}")
    assert board.errors == []
