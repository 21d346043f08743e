from playwright.sync_api import expect

from fieldpost.catalogue import EDITIONS

CLEAR = "rgba(0, 0, 0, 0)"


def test_a_link_to_a_rule_shows_it_highlighted(visit):
    page = visit("/rules/revised/#movement-blitz", phone=True)
    rule = page.locator("li:has(#movement-blitz)")
    expect(rule).to_be_in_viewport(ratio=1)
    expect(rule).not_to_have_css("background-color", CLEAR)
    expect(page.locator("li:has(#movement-range)")).to_have_css("background-color", CLEAR)


def test_every_unit_has_its_silhouette(visit):
    page = visit("/rules/aa50-1941/")
    widths = page.locator(".unit-table use").evaluate_all("all => all.map(u => u.getBBox().width)")
    assert len(widths) == page.locator(".unit-table tbody tr").count() > 0
    assert all(widths)


def test_each_editions_rules_and_form_fit_a_phone(axis, visit):
    page = visit("/rules/", axis, phone=True)
    for edition in EDITIONS:
        for path in (f"/rules/{edition}/", f"/games/new/?edition={edition}"):
            page.goto(path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
            expect(page.locator(".tabs [aria-current]")).to_be_in_viewport(ratio=1)
