"""The game page's controls, one at a time. One member holds both sides unless a test needs two."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board

ATTACK = "3 inf from Archangel to West Russia"


@pytest.fixture
def solo(club, axis, visit):
    """Open a new game's page once these orders have been played."""

    def open_after(*turns: str, phone: bool = False) -> Board:
        game = club.open_game(axis, axis, ["no-technology"])
        for orders in turns:
            axis.order(game, orders)
        return Board.open(visit, game, axis, phone=phone)

    return open_after


def arrow(board: Board, route: str):
    return board.page.locator(f'[data-arrow="{route}"]')


@pytest.mark.slow
def test_picking_previewing_dragging_and_undoing(solo):
    board = solo("Combat movement:")
    infantry = board.counter("Russia", "inf")
    infantry.click(modifiers=["Shift"])
    infantry.click(button="right")
    expect(infantry).to_have_attribute("data-selected", "2")
    expect(board.page.locator("[data-spot][data-tone]")).to_have_count(1)
    board.spot("West Russia").hover()
    expect(arrow(board, "Russia > West Russia")).to_have_attribute("data-preview", "")
    with board.ordering():
        board.choose("West Russia")

    with board.ordering():
        board.counter("Caucasus", "inf").drag_to(board.spot("Ukraine S.S.R."))
    expect(board.counter("Ukraine S.S.R.", "inf", "USSR")).to_have_attribute("data-count", "3")

    board.order("Undo: 2 inf from Russia to West Russia.")
    expect(infantry).to_have_attribute("data-count", "3")
    expect(board.page.locator("[data-arrow]")).to_have_count(1)
    with board.ordering():
        board.page.keyboard.press("Control+z")
    expect(board.page.locator("[data-arrow]")).to_have_count(0)

    board.pick("Novosibirsk", inf=1)
    expect(board.panel).to_contain_text("They can attack nothing.")
    assert board.errors == []


def test_a_move_by_keyboard_alone(solo):
    board = solo("Combat movement:")
    board.counter("Archangel", "inf").press("Enter")
    with board.ordering():
        board.button("West Russia").press("Enter")
    expect(arrow(board, "Archangel > West Russia")).to_be_attached()
    expect(board.panel.locator(":focus")).to_have_count(1)


@pytest.mark.slow
def test_troops_board_sail_and_land_one_step_at_a_time(solo):
    board = solo("Done", "Non-combat moves:")
    board.move("Southern Europe", "SZ 14", inf=1, arm=1)
    board.counter("SZ 14", "trn").locator('[data-carried="arm"]').click()
    with board.ordering():
        board.choose("Libya")
    expect(board.counter("SZ 14", "trn").locator("[data-carried]")).to_have_count(1)
    expect(board.counter("Libya", "arm")).to_have_count(2)


@pytest.mark.slow
def test_a_fault_bars_the_end_of_the_phase(solo):
    board = solo("Done", "Combat movement:\n1 inf from Southern Europe to SZ 14")
    expect(board.primary).to_be_disabled()
    board.press(board.button("Show SZ 14"))
    expect(board.panel.get_by_role("region", name="Units in SZ 14")).to_be_visible()
    board.order(re.compile("^Undo: 1 inf"))
    expect(board.primary).to_be_enabled()


@pytest.mark.slow
def test_warnings_come_before_units_are_lost(solo):
    # Aircraft that attack an empty territory roll no dice, and are then still in the air.
    board = solo(
        "Non-combat moves:\n3 inf, 1 ftr from Karelia to Archangel\nDone",
        "Purchases: 1 inf\nCombat movement:\n1 inf, 1 ftr from Eastern Europe to Karelia\n"
        "Non-combat moves:",
    )
    expect(board.page.locator('[data-marker="warning"][data-in="Karelia S.S.R."]')).to_be_attached()
    board.press(board.primary)
    expect(board.dialog).to_contain_text("1 ftr in Karelia S.S.R. will be lost")
    board.dialog.get_by_role("button", name="Show Karelia S.S.R.").click()
    with board.ordering():
        board.choose("Germany")
    board.order("End moves and place units")

    board.press(board.primary)
    expect(board.dialog).to_contain_text("1 inf will be lost")
    with board.ordering():
        board.dialog.get_by_role("button", name="Go on anyway").click()
    expect(board.title).to_have_text("UK: purchases")


@pytest.mark.slow
def test_the_shop_counts_cash_and_factories_and_keeps_an_undone_cart(solo):
    board = solo("Done", "Done", "Done")
    board.button("More: Infantry").click(modifiers=["Shift"])
    expect(board.panel).to_contain_text("0 of 30 IPCs left")
    expect(board.button("More: Tank")).to_be_disabled()
    expect(board.panel).to_contain_text("2 more than your factories can build")
    board.go_on_anyway()
    expect(board.cash("Japan")).to_have_text("0")
    board.order(re.compile("^Undo"))
    expect(board.primary).to_have_text("Buy 10 units for 30 IPCs")


@pytest.mark.slow
def test_a_double_click_ends_one_phase(solo):
    board = solo("Combat movement:")
    board.go_on()
    board.primary.dispatch_event("click", {"detail": 2})
    with board.ordering():
        board.type("2 inf from Novosibirsk to Russia")
    expect(board.title).to_have_text("USSR: non-combat moves")


def test_typed_orders_are_refused_by_line_and_kept(solo):
    board = solo("Purchases: 8 inf")
    orders = f"Combat movement:\n{ATTACK}\n2 inf from Novosibirsk to <b>Berlin</b>"
    board.type(orders)
    refusal = board.panel.get_by_role("alert")
    expect(refusal).to_contain_text("Line 3: 2 inf from Novosibirsk to <b>Berlin</b>")
    expect(refusal).to_contain_text("Rule: ")
    expect(board.panel.get_by_label("Typed orders")).to_have_value(orders)

    board.type(f"Combat movement:\n{ATTACK}")
    expect(arrow(board, "Archangel > West Russia")).to_be_attached()
    expect(board.panel.get_by_label("Typed orders")).to_have_value("")


@pytest.mark.slow
def test_a_lost_answer_is_asked_for_again_and_played_once(solo):
    board = solo("Combat movement:")
    keys = []

    def lose_the_first_answer(route):
        keys.append(route.request.post_data_json["key"])
        answer = route.fetch()
        if len(keys) == 1:
            route.abort()
        else:
            route.fulfill(response=answer)

    board.page.route("**/orders*", lose_the_first_answer)
    board.move("Archangel", "West Russia", inf=1)
    assert keys == [keys[0]] * 2
    expect(board.counter("Archangel", "inf")).to_have_attribute("data-count", "2")


@pytest.mark.slow
def test_a_page_that_fell_behind_catches_up(club, axis, visit):
    game = club.open_game(axis, axis)
    page = visit("/", axis)
    page.route("**/live", lambda route: route.abort())
    page.goto(f"/games/{game}/")
    board = Board(page)
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    axis.order(game, "Done")
    board.press(board.primary)
    expect(board.panel.get_by_role("alert")).to_contain_text("The game had moved on")
    expect(board.title).to_have_text("Germany: research")

    page.unroute("**/live")
    axis.order(game, "Done")
    expect(board.title).to_have_text("UK: research")
    expect(page.get_by_text("The connection is lost")).to_be_hidden()


@pytest.mark.slow
def test_history_goes_back_page_by_page(solo):
    board = solo("Purchases: 1 inf\nPlacing: 1 inf in Russia", *["Done"] * 20)
    board.press(board.button("History"))
    first_turn = board.panel.locator('details[data-key="USSR turn 1"]')
    expect(first_turn).to_have_count(0)
    board.press(board.button("Earlier turns"))
    expect(first_turn).to_contain_text("USSR places 1 inf in Russia.")


def test_the_page_transfers_under_500_kb(solo):
    board = solo("Done")
    sizes = board.page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 50_000 < sum(sizes) < 500_000
