"""Two members play the ladder's bid and a whole round on their pages, and neither reloads.

The dice are real. No order here depends on how an earlier battle went.
"""

import re

from playwright.sync_api import expect

from tests.browser.board import Board, fight


def test_two_members_play_a_round(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["ladder"])
    for player in (axis, allies):  # The dice decide where aircraft land, and so who has a choice.
        player.order(game, "Ask me in each battle")
    ours, theirs = Board.open(visit, game, axis), Board.open(visit, game, allies)

    bid(ours, theirs)
    for turn, mover, other in [
        (soviet_attack, theirs, ours),
        (german_sea_battle_and_raid, ours, theirs),
        (british_landing, theirs, ours),
        (japanese_fleet_move, ours, theirs),
        (american_research, theirs, ours),
    ]:
        mover.catch_up(other)
        mover.close_results()
        expect(mover.page).to_have_title(re.compile("Your move"))
        expect(other.page).not_to_have_title(re.compile("Your move"))
        turn(mover, other)

    for board in (ours, theirs):
        expect(board.page.locator(".turn")).to_have_text("Round 2USSR")
        assert board.errors == []
    for power in allies.state(game)["view"]["powers"]:
        expect(ours.cash(power["name"])).to_have_text(str(power["cash"]))


def bid(board: Board, other: Board) -> None:
    expect(board.title).to_have_text("Axis bid")
    with board.ordering():
        board.choose("Libya")
    board.press(board.button("Japan").first)
    board.press(board.button(re.compile("^Tank")))
    with board.ordering():
        board.choose("Manchuria")
    board.order("Keep 1 IPC for Japan")
    board.order("Finish the bid")
    expect(other.counter("Libya", "inf")).to_have_attribute("data-count", "2")
    expect(other.counter("Manchuria", "arm")).to_be_attached()
    expect(other.cash("Japan")).to_have_text("31")


def soviet_attack(board: Board, other: Board) -> None:
    board.order("Skip research")
    board.buy(infantry=8)
    board.move("Archangel", "West Russia", inf=3, arm=1)
    board.move("Russia", "West Russia", inf=3, art=1)
    expect(other.page.locator('[data-arrow="Russia > West Russia"]')).to_be_attached()
    board.order("Go to combat: 1 battle")
    board.order("Fight: West Russia")
    fight(board, other)
    for page in (board, other):
        report = page.panel.get_by_role("article", name="Battle in West Russia")
        first_round = report.locator('.round[data-key="1"]')
        expect(first_round.locator('[data-hand="attacker"] .die')).to_have_count(8)
        expect(first_round.locator('[data-hand="defender"] .die')).to_have_count(5)
    board.close_results()
    board.move("Novosibirsk", "Russia", inf=2)
    board.go_on()
    board.place("Infantry", "Caucasus")
    board.place("Infantry", "Russia")
    expect(other.counter("Russia", "inf")).to_have_attribute("data-count", "6")
    board.order(re.compile("^End turn"))


def german_sea_battle_and_raid(board: Board, other: Board) -> None:
    board.order("Skip research")
    board.buy(tank=2)
    board.move("SZ 8", "SZ 13", sub=1)
    board.move("SZ 14", "SZ 13", bb=1)
    board.move("Western Europe", "SZ 13", ftr=1)
    board.move("Germany", "United Kingdom", "Bomb the factory", bmb=1)
    board.order("Go to combat: 2 battles")

    board.order("Bomb: United Kingdom")
    raid = other.panel.get_by_role("article", name="United Kingdom")
    gun = raid.locator('[data-hand="defender"] .die')
    expect(gun).to_have_count(1)
    shot_down = gun.get_attribute("aria-label") == "1, a hit"
    damage = 0 if shot_down else int(raid.locator(".die").first.get_attribute("aria-label"))
    expect(other.cash("UK")).to_have_text(str(30 - damage))
    board.close_results()

    board.order("Fight: SZ 13")
    fight(board, other)
    expect(other.panel.get_by_role("article", name="Battle in SZ 13")).to_contain_text("Submarines")
    board.close_results()
    board.land_aircraft()
    board.close_results()
    board.go_on()
    board.close_results()
    board.place("Tank", "Germany")
    board.order(re.compile("^End turn"))


def british_landing(board: Board, other: Board) -> None:
    board.order("Skip research")
    board.buy(infantry=2)
    board.move("United Kingdom", "Norway", inf=1, arm=1)
    expect(other.counter("SZ 3", "trn", "UK")).to_be_attached()
    board.move("SZ 2", "SZ 3", bb=1)
    board.order("Go to combat: 1 battle")
    board.order("Fight: Norway")
    fight(board, other)
    report = other.panel.get_by_role("article", name="Battle in Norway")
    expect(report).to_contain_text("Bombardment")
    taken = "UK takes Norway" in report.inner_text()
    expect(other.spot("Norway")).to_have_attribute("data-owner", "UK" if taken else "Germany")
    board.close_results()
    board.go_on()
    board.place("Infantry", "United Kingdom")
    board.order(re.compile("^End turn"))


def japanese_fleet_move(board: Board, other: Board) -> None:
    board.order("Skip research")
    board.buy(transport=1)
    board.order("End combat moves")
    board.move("SZ 37", "SZ 36", ac=1)
    expect(other.counter("SZ 36", "ftr")).to_have_attribute("data-count", "2")
    board.go_on()
    board.place("Transport", "SZ 61")
    board.order(re.compile("^End turn"))


def american_research(board: Board, other: Board) -> None:
    board.press(board.button(re.compile("Heavy bombers")))
    board.press(board.button("More: Dice"))
    board.order("Roll 2 dice for 10 IPCs")
    for page in (board, other):
        page.close_results()
        expect(page.panel.locator(".research .die")).to_have_count(2)
    board.order("Buy nothing")
    board.order("End combat moves")
    board.go_on()
    board.order(re.compile("^End turn"))
