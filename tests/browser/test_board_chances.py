"""Odds before a battle, and luck after it."""

import re

import pytest
from playwright.sync_api import expect

from fieldpost.odds import battle_odds
from tests.browser.board import Board
from tests.browser.test_board_battles import SOVIET_ATTACK

expect.set_options(timeout=30_000)

WARMING_MS = 120_000


def chance(army):
    return f"{battle_odds(army, '3 inf, 1 art, 1 arm').takes:.0%}"


def badge(board, space):
    return board.page.locator(f'[data-marker][data-in="{space}"]')


@pytest.mark.parametrize("phone", [False, True])
def test_an_attack_shows_its_odds_as_units_are_added(club, axis, allies, visit, phone):
    game = club.open_game(axis, allies)
    allies.order(game, "Combat movement:\n3 inf, 1 arm from Archangel to West Russia")
    board = Board.open(visit, game, allies, phone=phone)
    marker, card = badge(board, "West Russia"), board.panel.get_by_label("Land battle, West Russia")
    expect(marker).to_have_text(chance("3 inf, 1 arm"), timeout=WARMING_MS)

    more = chance("3 inf, 3 arm")
    board.pick("Russia", arm=2)
    if not phone:
        busy = {"step": 0, "attacks": [], "delay": "The calculator is busy with other battles."}
        board.page.route(re.compile(r"/odds\?.*moves="), lambda to: to.fulfill(json=busy), times=1)
        board.spot("West Russia").hover()
        expect(board.page.locator(".caption")).to_contain_text(f"Then {more} to take it")
        expect(marker).to_have_attribute("data-preview", "")
    with board.ordering():
        board.choose("West Russia")
    expect(card).to_contain_text(f"{more} to take it")
    expect(marker).to_have_accessible_name(f"Battle in West Russia: {more} to take it.")
    expect(card.get_by_role("link")).to_have_attribute("href", re.compile(r"USSR\+3\+inf,\+3\+arm"))

    board.press(board.page.get_by_role("button", name="Show the whole world"))
    expect(marker.locator("text")).to_be_in_viewport()
    assert marker.locator("text").bounding_box()["height"] >= 11
    assert board.errors == []


@pytest.mark.slow
def test_a_late_answer_is_dropped_and_holds_up_no_order(club, axis, allies, visit):
    game = club.open_game(axis, allies)
    allies.order(game, "Combat movement:")
    board, held = Board.open(visit, game, allies), []
    board.page.route(re.compile(r"/odds$"), lambda route: held.append(route))
    board.move("Archangel", "West Russia", inf=3)
    expect(board.panel).to_contain_text("Working out the odds")
    step = int(board.step)
    board.move("Russia", "West Russia", arm=2)
    late = {"kind": "land", "space": "West Russia", "takes": 1, "caveats": [], "outcomes": {}}
    with board.page.expect_request(re.compile(r"/odds$")):
        held[0].fulfill(json={"step": step, "attacks": [late], "delay": ""})
    card = board.panel.get_by_label("Land battle, West Russia")
    expect(card).to_contain_text("Working out the odds")
    expect(badge(board, "West Russia")).to_have_text("")
    board.page.unroute_all()
    expect(card).to_contain_text(f"{chance('3 inf, 2 arm')} to take it", timeout=WARMING_MS)


@pytest.mark.slow
def test_odds_between_rounds_then_luck_on_the_board_and_its_page(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["low-luck"])
    allies.order(game, SOVIET_ATTACK)
    board = Board.open(visit, game, allies)
    expect(board.panel.locator(".fight")).to_contain_text("% to take it", timeout=WARMING_MS)
    board.order("Fight: West Russia")
    board.go_on()
    expect(board.panel.locator(".panel-foot")).to_contain_text(re.compile(r"If you fight on: .*%"))
    board.order("Retreat to Russia")

    # Two certain hits, against one and five chances in six of another.
    luck = board.panel.get_by_role("group", name="Luck")
    expect(luck).to_contain_text("Attacker: 2 hits, 2.0 expected")
    expect(luck).to_contain_text(re.compile(r"attacker's dice .* 92%|defender's dice .* 58%"))
    expect(luck).to_contain_text("The board had given")

    later = Board.open(visit, game, None, phone=True)
    later.press(later.button("History"))
    expect(later.panel.locator(".luck-line")).to_have_text(re.compile("Ordinary|Lucky"))
    later.press(later.button("Game"))
    later.press(later.panel.get_by_role("link", name="See each side's luck"))
    expect(later.page.get_by_role("img", name="The Allies stand at 0 hits")).to_be_visible()
    assert later.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert board.errors == later.errors == []
