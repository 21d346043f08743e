"""A turn and a round with no mouse, with axe looking on at the boards' main states."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.allied import SMALL_DESK, Seat, open_game, send
from tests.browser.board import Board, fight
from tests.browser.keyboard import ByKeyboard, reach, use

pytestmark = pytest.mark.once


class KeyedBoard(ByKeyboard, Board):
    pass


class KeyedSeat(ByKeyboard, Seat):
    pass


def test_the_skip_link_and_the_menus(axis, visit):
    page = visit("/games/", axis)
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Play the computer").first).to_be_focused()

    menu = page.locator(".account-menu summary")
    use(menu)
    reach(page.get_by_role("link", name="Settings"))
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(page.get_by_role("link", name="Settings")).to_be_hidden()


def test_a_refused_form_opens_at_its_first_error(axis, visit):
    page = visit("/settings/data/erase/", axis)
    reach(password := page.get_by_label("Your password"))
    page.keyboard.type("a guess\n")
    expect(password).to_have_accessible_description(re.compile("not your password"))
    expect(password).to_be_focused()


def test_a_turn_with_a_battle(club, axis, visit):
    game = club.open_game(axis, axis)
    page = visit(f"/games/{game}/", axis, reduced_motion="reduce", viewport=SMALL_DESK)
    board = KeyedBoard(page)
    board.skip_to_the_orders()
    board.order("Skip research")
    board.buy(infantry=1)

    board.find("nowhere")
    expect(page.locator("#finder input:invalid")).to_be_focused()
    page.keyboard.press("Escape")
    board.find("germ")
    expect(board.panel.get_by_role("heading", name="Germany")).to_be_visible()
    board.find("russia")
    board.press(board.button("All: Infantry"))
    board.order("West Russia")

    use(board.counter("Archangel", "inf", movable=True), "Shift+Enter")
    expect(board.button("West Russia")).to_be_visible()
    assert axe.faults(page) == []
    with board.ordering():
        use(board.spot("West Russia"))
    expect(board.spot("West Russia")).to_be_focused()

    board.go_on()
    board.order("Fight: West Russia")
    assert axe.faults(page) == []
    fight(board, board)
    board.close_results()
    board.order("End moves and place units")
    board.press(board.primary)
    expect(board.dialog.get_by_role("button", name="Go back")).to_be_focused()
    page.keyboard.press("Escape")
    expect(board.primary).to_be_focused()
    board.order("Russia")
    board.order(re.compile("^End turn"))
    expect(board.title).to_have_text("Germany: research")
    assert board.errors == []


def test_a_round_of_allied(club, axis, allies, visit):
    others = allies, club.sign_up("Typist")
    game = open_game(axis, *others, starting_armies=2)
    for player in (axis, *others):
        send(player, game, ready=True)
    red = KeyedSeat(visit, game, axis)
    attack = next(o for o in red.offers(hostile=True, thing="army") if len(o["route"]) == 2)
    start, end = attack["route"]
    red.skip_to_the_orders()
    red.turn_to("Orders")
    red.click(start)
    red.press(red.panel.get_by_role("button", name=re.compile("^More: Arm")))
    red.press(red.button(re.compile(f" {end}$")).first)
    reach(red.new_line)
    red.page.keyboard.type("march on Rome")
    red.has_saved(attack["line"], "march on Rome")
    assert axe.faults(red.page) == []
    for player in others:
        send(player, game, ready=True)
    red.ready(anyway=True)
    red.reaches(2)
    assert red.errors == []
