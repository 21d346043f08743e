"""Decisions in battle. Low luck makes the rounds that these tests need certain."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.club.server import eventually

pytestmark = pytest.mark.slow

# 12 points of attack are two hits. 11 of defence are one or two.
SOVIET_ATTACK = """
Combat movement:
  3 inf, 1 arm from Archangel to West Russia
  1 inf, 1 art from Russia to West Russia
  2 inf from Karelia to West Russia
Combat:
"""


def test_picking_casualties_and_retreating(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["low-luck"])
    allies.order(game, SOVIET_ATTACK)
    board, spectator = Board.open(visit, game, allies), Board.open(visit, game, None)
    board.order("Fight: West Russia")
    expect(spectator.panel.locator('.round [data-hand="attacker"]')).to_contain_text("2 certain")
    expect(spectator.primary).to_be_hidden()

    expect(board.primary).to_have_text(re.compile(r"^Lose [12] inf$"))
    board.press(board.button("More: Tank"))
    board.order(re.compile(r"^Lose (1 inf, )?1 arm$"))
    board.order("Retreat to Russia")
    for page in (board, spectator):
        expect(page.outcome).to_contain_text("USSR retreats to Russia")
    expect(board.counter("Russia", "arm")).to_have_attribute("data-count", "2")

    spectator.press(spectator.button("History"))
    spectator.press(spectator.button(re.compile("^Battle in West Russia")))
    expect(spectator.panel.locator(".round .die")).to_have_count(1)
    assert board.errors == spectator.errors == []


def test_a_standing_order_is_secret_and_answers_for_the_defender(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["low-luck"])
    board = Board.open(visit, game, axis)
    board.press(board.button("Standing"))
    board.choose("West Russia")
    for _ in range(2):
        board.press(board.button("Sooner: Germany Tank"))
    board.press(board.primary)
    cancel = board.button("Cancel instructions in West Russia")
    expect(cancel).to_be_visible()
    assert allies.state(game)["view"]["standing"] == []

    allies.order(game, SOVIET_ATTACK + "West Russia: fight")
    board.press(board.button("Turn"))
    lost = board.panel.locator('.round [data-hand="defender"] .fallen').get_by_role("img")
    expect(lost).to_have_count(2)
    expect(lost.last).to_have_accessible_name("1 Germany tank")

    board.press(board.button("Standing"))
    board.press(cancel)
    expect(cancel).to_be_hidden()


def test_the_defender_orders_losses_and_submerges_by_touch(club, axis, allies, visit):
    # Two fighters hit exactly once, and the transport is put first to take it.
    game = club.open_game(axis, allies, ["low-luck"])
    allies.order(game, "Done")
    axis.order(game, "Non-combat moves:\n1 des from SZ 5 to SZ 7\nDone")
    board = Board.open(visit, game, axis, phone=True)
    axis.order(game, "Ask me in each battle")
    allies.order(game, "Combat movement:\n2 ftr from United Kingdom to SZ 5\nCombat:\nSZ 5: fight")

    board.press(board.button("Sooner: Germany Transport"))
    board.press(board.button(re.compile("^Submerge at")))
    board.order("Defend in this order")
    allies.order(game, "SZ 5: fight to the end")
    expect(board.outcome).to_be_visible()
    expect(board.counter("SZ 5", "trn")).to_have_count(0)
    expect(board.counter("SZ 5", "sub")).to_have_accessible_name(re.compile("^2 .* submerged"))
    assert board.errors == []


def test_a_rocket_is_aimed_and_launched(club, axis, visit):
    def discover_rockets() -> int | None:
        game = club.open_game(axis, axis)
        axis.order(game, "Done")
        view = axis.order(game, "Research: 8 dice for rockets\nCombat movement:")["view"]
        return game if view["prompt"]["rockets"] else None

    board = Board.open(visit, eventually(discover_rockets, "a breakthrough"), axis)
    board.order("Rocket from Western Europe at United Kingdom")
    board.go_on()
    board.order("Launch the rocket: United Kingdom")
    face = board.panel.locator(".report .die").get_attribute("aria-label")
    expect(board.outcome).to_contain_text(f"UK pays {face} IPC")
    expect(board.cash("UK")).to_have_text(str(30 - int(face)))


def test_a_fighter_whose_carrier_sank_chooses_a_refuge_on_the_map(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["low-luck"])
    allies.order(game, "Done")
    axis.order(game, "Done")
    allies.order(game, "Non-combat moves:\n1 ac, 1 ftr from SZ 35 to SZ 34\nDone")
    allies.order(game, "OOL SZ 34 = ac, ftr\nAsk me in each battle")
    board = Board.open(visit, game, allies)
    # Two fighters hit exactly once, and then break off or are shot down.
    axis.order(
        game,
        "Combat movement:\n2 ftr from SZ 37 to SZ 34\nCombat:\n"
        "SZ 34: retreat after round 1\nEnd phase",
    )
    expect(board.outcome).to_be_visible()
    board.close_results()
    expect(board.spot("Persia")).to_have_attribute("data-tone", "land")
    with board.ordering():
        board.choose("Persia")
    expect(board.counter("Persia", "ftr", "UK")).to_be_attached()
