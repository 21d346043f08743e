"""A game is made with the picker, and a rule of each group is used by clicking."""

from playwright.sync_api import expect

from tests.browser.board import Board


def fill_in(board, label, *buttons):
    board.press(board.button(label))
    form = board.panel.get_by_role("region", name=label)
    for name in buttons:
        board.press(form.get_by_role("button", name=name).first)
    return form


def test_a_rule_of_each_group(axis, visit):
    page = visit("/games/new/?edition=aa50-1941", axis, reduced_motion="reduce")
    page.get_by_label("Myself").check()
    page.get_by_label("No technology").first.check()
    page.get_by_text("House rules", exact=True).click()
    faults = page.locator("[data-faults]")
    page.get_by_label("Find a house rule").fill("three trees")
    page.get_by_role("checkbox", name="Technology trees", exact=True).check()
    expect(faults).to_have_text("Technology trees conflicts with No technology.")
    page.locator("[value=no-technology]").uncheck()
    for name in ("axis-fund", "naval-ports", "na-dug-in", "italian-surrender", "china-truce"):
        page.get_by_label("Find a house rule").fill(name)
        page.locator(f"[name=house][value={name}]").check()
    faults.get_by_role("button", name="Tick them").click()
    expect(faults).to_contain_text("Fill in “Bid value”")
    page.get_by_label("Find a house rule").fill("fund")
    page.get_by_label("Bid value").fill("8")
    expect(faults).to_be_empty()
    page.get_by_role("button", name="Open the game").click()
    board = Board(page)
    game = int(page.url.split("/")[-2])

    fund = fill_in(board, "Spend the fund")
    board.choose("Poland")
    board.press(fund.get_by_role("button", name="More: Tank"))
    expect(fund.get_by_role("button", name="More: Artillery")).to_be_disabled()
    board.order("Give the order")
    expect(board.counter("Poland", "arm")).to_have_attribute("data-count", "3")
    fill_in(board, "Choose an advantage")
    board.order("Give the order")
    fill_in(board, "Buy research tokens", "1", "land")
    board.order("Give the order")
    expect(board.cash("Germany")).to_have_text("26")
    board.go_on()

    board.press(board.button("Standing"))
    fill_in(board, "Pick Germany's half of the Italian army")
    board.choose("Italy")
    board.press(board.button("More: Infantry"))
    board.press(board.button("Keep it secret"))
    expect(board.panel.locator(".orders")).to_contain_text("surrender take 1 inf in Italy")
    board.press(board.button("Turn"))

    board.buy(port=1)
    axis.order(game, "Placing:")
    expect(board.title).to_have_text("Germany: placing")
    board.choose("France")
    board.order("A port in France, on SZ 7")
    board.choose("Port of France")
    expect(board.panel.get_by_role("region", name="Port of France")).to_contain_text("on SZ 7")
    axis.order(game, "Done\nUSSR turn 1\nDone")

    expect(board.title).to_have_text("CPC: declarations")
    fill_in(board, "Break the truce")
    board.order("Give the order")
    board.press(board.button("Game"))
    expect(board.panel.locator('[data-key="House rules"]')).to_contain_text("broken")
    expect(board.panel.locator('[data-key="Advantages"]')).to_contain_text("Germany")
    assert not board.errors
