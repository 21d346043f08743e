"""Settling choices beforehand on the page, as a defender and as an attacker."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.positions import open_position

pytestmark = pytest.mark.slow

FRONT = """Start: Germany round 2
Board: empty
Position:
  West Russia: Germany 4 arm, 1 inf, 1 ftr
  Russia: USSR 12 inf, 1 bmb
  SZ 5: Germany 3 bb
  SZ 6: UK 2 sub, 1 des
"""
MOVES = "Combat movement:\n4 arm, 1 ftr from West Russia to Russia\n3 bb from SZ 5 to SZ 6\n"


def test_orders_for_everywhere_with_a_condition_secret_or_open(club, axis, allies, visit):
    game = open_position(club, axis, allies, "revised", FRONT)
    board = Board.open(visit, game, allies)
    board.press(board.button("Standing"))
    board.press(board.button("Sooner: Artillery"))
    board.press(board.primary)
    in_force = board.panel.locator('[data-key="In force"]')
    expect(in_force).to_contain_text(re.compile("OOL everywhere = art, inf.* secret, seal 1"))

    board.panel.get_by_label("Condition").select_option("more")
    board.panel.get_by_label("Kind of attacker").select_option("bb")
    board.press(board.button("Open to all"))
    board.press(board.button("Submarines submerge"))
    expect(board.button("Submarines submerge")).to_have_attribute("aria-pressed", "true")

    other = Board.open(visit, game, axis, phone=True)
    other.press(other.button("Standing"))
    expect(other.panel.locator('[data-key="Open orders of others"] li')).to_have_text(
        "USSR, UK, USA: Subs everywhere submerge if attacked by more than 2 bb"
    )
    assert board.errors == other.errors == []


def test_a_turn_is_checked_kept_for_the_defender_and_handed_back(club, axis, allies, visit):
    # The five attackers cannot survive the defenders' certain hits, so the flight home fails.
    game = open_position(club, axis, allies, "revised", FRONT, ["low-luck"])
    ours, theirs = Board.open(visit, game, axis), Board.open(visit, game, allies, phone=True)
    ours.press(ours.button("Type"))
    box = ours.panel.get_by_label("Typed orders")
    box.fill("Combat movement:\n1 inf from West Rusia to Libya\n1 inf from Atlantis to Russia")
    ours.press(ours.button("Check"))
    expect(ours.panel.get_by_role("alert")).to_have_count(2)
    expect(ours.panel).to_contain_text("an impossible battle is struck out")

    rest = "Non-combat moves:\n  1 ftr from Russia to West Russia\nDone"
    ours.type(MOVES.replace("West Russia", "West Rusia") + rest)
    expect(ours.panel).to_contain_text("was read as West Russia")
    ours.press(ours.button("Turn"))
    expect(ours.panel.get_by_label("Your kept orders")).to_contain_text("1 ftr from Russia")

    expect(theirs.panel).to_contain_text("Losses: 12 inf, then 1 bmb, by default.")
    theirs.press(theirs.button(re.compile("^SZ 6")))
    theirs.press(theirs.button("Submarines submerge"))
    expect(theirs.panel).to_contain_text("Submarines: they submerge, by your order.")
    theirs.order("I am ready")

    expect(ours.panel).to_contain_text("Your orders stopped here")
    ours.press(ours.button("Type"))
    expect(box).to_have_value(rest)


def test_the_attacker_plans_losses_and_a_retreat(club, axis, allies, visit):
    # The defenders hit four or five times, and the plan puts the fighter first.
    game = open_position(club, axis, allies, "revised", FRONT, ["low-luck"])
    allies.order(game, "Never ask me")
    axis.order(game, "Combat movement:\n4 arm, 1 inf, 1 ftr from West Russia to Russia\nCombat:")
    board = Board.open(visit, game, axis)
    board.press(board.panel.get_by_text("Plan losses and retreat"))
    for _ in range(2):
        board.press(board.button("Sooner: Fighter"))
    board.panel.get_by_label("Retreat", exact=True).select_option("round")
    board.order("Fight as planned: Russia")
    expect(board.outcome).to_contain_text("Germany retreats to West Russia")
    expect(board.counter("West Russia", "arm")).to_be_attached()
    expect(board.counter("Russia", "ftr")).to_have_count(0)
