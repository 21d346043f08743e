"""The choices that editions add, each made with a control. Low luck makes battles certain."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.positions import open_position

pytestmark = pytest.mark.slow


@pytest.fixture
def game_from(club, axis, allies):
    def start(edition, power, *spaces, technology="", options=("low-luck",)):
        head = [f"Start: {power} round 2", "Board: empty", "Position:", *spaces]
        head += [f"Technology: {technology}"] * bool(technology)
        return open_position(club, axis, allies, edition, "\n".join(head), options)

    return start


def test_submarines_of_both_sides_withdraw(game_from, axis, allies, visit):
    # Three submarines hit exactly once, and the transport is put first to take it.
    game = game_from(
        "classic", "Germany", "Baltic Sea SZ: Germany 3 sub", "North Sea SZ: UK 1 trn, 3 sub"
    )
    allies.order(game, "OOL North Sea SZ = trn, sub\nAsk me in each battle")
    axis.order(game, "Combat movement:\n3 sub from Baltic Sea SZ to North Sea SZ\nCombat:")
    ours, theirs = Board.open(visit, game, axis), Board.open(visit, game, allies, phone=True)
    ours.order("Fight: North Sea SZ")
    ours.press(ours.button("Fewer: How many"))
    ours.order("Withdraw 1 sub to Baltic Sea SZ")
    theirs.order("Withdraw 3 sub to Karelia SZ")
    ours.catch_up(theirs)
    for space, count in ("Baltic Sea SZ", "1"), ("North Sea SZ", "1"), ("Karelia SZ", "3"):
        expect(ours.counter(space, "sub")).to_have_attribute("data-count", count)
    expect(ours.outcome).to_be_visible()


def test_the_mover_picks_the_loss_to_a_gun_on_the_way(game_from, axis, visit):
    # Six aircraft draw exactly one hit.
    game = game_from(
        "classic",
        "Germany",
        "Eastern Europe: Germany 5 ftr, 1 bmb",
        "Karelia S.S.R.: USSR 1 aa",
        "Russia: USSR 1 inf",
    )
    axis.order(game, "Combat movement:\n5 ftr, 1 bmb from Eastern Europe to Russia via Karelia")
    board = Board.open(visit, game, axis)
    board.go_on()
    expect(board.title).to_have_text("Gunfire over Karelia S.S.R.")
    board.order("Lose 1 bmb bound for Russia")
    expect(board.outcome).to_contain_text("1 bmb")
    expect(board.counter("Russia", "bmb")).to_have_count(0)
    expect(board.counter("Russia", "ftr")).to_have_attribute("data-count", "5")


def test_a_gun_moves_into_range_and_launches_a_rocket(game_from, axis, visit):
    game = game_from(
        "classic",
        "Germany",
        "Western Europe: Germany 1 aa",
        "Russia: USSR 1 ic",
        technology="Germany rockets",
    )
    axis.order(game, "Combat movement:")
    board = Board.open(visit, game, axis)
    board.move("Western Europe", "Germany", aa=1)
    expect(board.primary).to_be_disabled()
    board.order("Rocket from Germany at Russia")
    board.go_on()
    board.order("Launch the rocket: Russia")
    expect(board.outcome).to_contain_text("USSR pays")


def test_conversion_and_who_pays_for_oil(game_from, axis, allies, visit):
    game = game_from(
        "europe",
        "USSR",
        "Moscow: USSR 1 ic; UK 3 ftr",
        "Iraq: owner Germany",
        "United Kingdom: owner Germany",
        options=["rulebook-victory"],
    )
    allies.order(game, "Purchases:")
    board = Board.open(visit, game, allies)
    expect(board.page.locator(".race")).to_contain_text("1 fallen")
    board.order("Convert 1 UK ftr in Moscow")
    expect(board.counter("Moscow", "ftr", "UK")).to_have_attribute("data-count", "2")
    expect(board.counter("Moscow", "ftr", "USSR")).to_be_attached()
    for _ in range(3):
        board.go_on()
    board.order("USSR pays first")
    expect(board.panel).to_contain_text("Who pays for lost oil: USSR")


def test_a_consulted_defender_meets_an_escorted_raid(game_from, axis, allies, visit):
    game = game_from(
        "europe",
        "Germany",
        "Baltic States: owner Germany; Germany 6 arm, 1 bmb, 6 ftr",
        "Leningrad: USSR 1 ic, 3 ftr",
        "East Poland: USSR 3 inf, 1 arm",
    )
    theirs = Board.open(visit, game, allies, phone=True)
    theirs.press(theirs.button("Standing"))
    theirs.press(theirs.button("Ask me once, before any die"))
    expect(theirs.button("Cancel default instructions")).to_be_visible()
    axis.order(game, "Combat movement:\n6 arm from Baltic States to East Poland")
    ours = Board.open(visit, game, axis)
    ours.move("Baltic States", "Leningrad", "with an escort", bmb=1, ftr=6)
    ours.go_on()

    expect(theirs.title).to_have_text("Germany attacks")
    theirs.press(theirs.button("3 ftr intercept a raid"))
    expect(theirs.button("Cancel instructions in Leningrad")).to_be_visible()
    theirs.press(theirs.button(re.compile("^East Poland")))
    theirs.press(theirs.button("Sooner: USSR Tank"))
    theirs.order("I am ready")

    ours.order("Bomb: Leningrad")
    ours.order("Lose 1 ftr")
    expect(ours.counter("Leningrad", "ftr", "USSR")).to_have_attribute("data-count", "2")
    ours.close_results()
    ours.order("Fight: East Poland")
    expect(ours.counter("East Poland", "arm", "USSR")).to_have_count(0)
    expect(ours.counter("East Poland", "inf")).to_have_attribute("data-count", "1")


def test_submarines_stall_a_fleet(game_from, axis, visit):
    game = game_from("europe", "Germany", "Danish Sea: Germany 2 sub", "North Sea: UK 1 bb, 1 trn")
    axis.order(game, "Combat movement:\n2 sub from Danish Sea to North Sea\nCombat:")
    board = Board.open(visit, game, axis)
    board.order("Submerge 2 sub before any shot")
    expect(board.counter("North Sea", "sub")).to_have_accessible_name(re.compile("^2 .*submerged"))
    expect(board.panel.locator(".die")).to_have_count(0)


def test_repairs_advances_and_a_reserve(game_from, axis, visit):
    game = game_from(
        "aa50-1941",
        "Germany",
        "Germany: Germany 1 ic; damage 12",
        "Poland: Germany 2 inf, 1 arm, 1 bmb",
        "SZ 5: Germany 1 cru; UK 1 sub",
        technology="Germany paratroopers, Germany mechanized-infantry",
    )
    axis.order(game, "Purchases:")
    board = Board.open(visit, game, axis)
    for _ in range(3):
        board.press(board.button("More: Repair Germany"))
    expect(board.panel).to_contain_text("9 damage · builds 1")
    for _ in range(2):
        board.press(board.button("More: Infantry"))
    expect(board.primary).to_have_text("Buy 2 units and repairs for 9 IPCs")
    board.go_on_anyway()

    board.move("Poland", "East Poland", "Drop paratroopers", inf=1, bmb=1)
    board.move("Poland", "Karelia S.S.R.", inf=1, arm=1)
    board.go_on()
    board.close_results()
    expect(board.spot("Baltic States")).to_have_attribute("data-owner", "Germany")
    expect(board.counter("Karelia S.S.R.", "inf")).to_be_attached()
    board.order("Ignore them: SZ 5")
    board.close_results()
    board.land_aircraft()
    board.go_on()
    board.place("Infantry", "Germany")
    board.go_on_anyway()
    board.press(board.button("Game"))
    expect(board.panel.get_by_role("row", name="Germany")).to_contain_text("To place: 1 inf")


def test_a_hit_by_submarines_cannot_be_put_on_aircraft(game_from, axis, allies, visit):
    # The submarines hit once, and so do the cruisers.
    game = game_from(
        "aa50-1941", "Germany", "SZ 5: Germany 3 sub, 2 cru", "SZ 6: UK 1 des, 1 ac, 2 ftr"
    )
    allies.order(game, "Ask me in each battle")
    axis.order(game, "Combat movement:\n3 sub, 2 cru from SZ 5 to SZ 6\nCombat:\nSZ 6: fight")
    board = Board.open(visit, game, allies, phone=True)
    board.order("Ask me in each round")
    board.press(board.button("More: Fighter"))
    expect(board.panel).to_contain_text("At most 1 of these hits can fall on ftr.")
    expect(board.primary).to_be_disabled()
    board.press(board.button("More: Carrier"))
    board.order(re.compile("^Lose 1 (ftr, 1 ac|ac, 1 ftr)$"))


def test_fighters_rise_to_a_raid_when_asked(game_from, axis, allies, visit):
    game = game_from("europe", "Germany", "Poland: Germany 1 bmb", "Leningrad: USSR 1 ic, 4 ftr")
    allies.order(game, "Ask me in each battle")
    axis.order(game, "Combat movement:\n1 bmb from Poland to Leningrad bombing\nCombat:\nEnd phase")
    board = Board.open(visit, game, allies)
    board.press(board.button("Fewer: How many"))
    board.order("Intercept with 3 ftr")
    expect(board.panel.locator(".volley")).to_contain_text("Interceptors")
    expect(board.counter("Leningrad", "bmb")).to_have_count(0)


def test_seven_powers_their_objectives_and_the_rules_on_a_phone(club, axis, visit):
    game = club.open_game(axis, axis, ["national-objectives"], "aa50-1941")
    board = Board.open(visit, game, axis, phone=True)
    for power in board.page.locator(".money").all():
        expect(power).to_be_in_viewport(ratio=1)
    expect(board.income("USA")).to_be_visible()
    expect(board.page.locator(".race")).to_be_in_viewport(ratio=1)

    board.press(board.button("Game"))
    objectives = board.panel.locator('[data-key="Germany\'s objectives"] b')
    expect(objectives).to_have_text(["✓ +5, met", "5, not met", "5, not met"])
    rules = board.panel.get_by_role("link", name="Read the rules")
    expect(rules).to_have_attribute("href", "/rules/aa50-1941/")

    board.type("Purchases: 20 inf")
    with board.page.expect_popup() as opened:
        board.press(board.panel.get_by_role("alert").get_by_role("link"))
    expect(opened.value).to_have_url("/rules/aa50-1941/#cash")
