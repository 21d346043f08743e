"""The battle calculator, as a visitor uses it."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("compiled")

PATIENT = {"timeout": 60_000}


def wins(page, chance):
    expect(page.locator(".chief dd")).to_have_text(chance, **PATIENT)


def more(page, units, times=1):
    page.get_by_role("button", name=f"{units}: one more").click(click_count=times)


def test_clicks_change_the_odds_and_the_address_and_back_undoes_them(visit):
    page = visit("/")
    page.get_by_role("link", name="Odds", exact=True).first.click()
    more(page, "Attacking infantry")
    more(page, "Defending infantry")
    wins(page, "25.0%")
    expect(page).to_have_url(re.compile(r"attacker=1\+inf&defender=1\+inf$"))
    wins(visit(page.url), "25.0%")

    more(page, "Attacking tank", times=3)
    expect(page.get_by_label("Attacker, as text")).to_have_value("1 inf, 3 arm")
    page.get_by_label("Edition").select_option("classic")
    expect(page.get_by_role("spinbutton", name="Attacking artillery")).to_have_count(0)
    page.get_by_role("button", name="Swap").click()
    expect(page.get_by_role("spinbutton", name="Defending tank")).to_have_value("3")

    page.go_back()
    expect(page.get_by_role("spinbutton", name="Attacking tank")).to_have_value("3")
    page.go_back()
    expect(page.get_by_label("Edition")).to_have_value("revised")
    page.go_forward()
    expect(page.get_by_label("Edition")).to_have_value("classic")


@pytest.mark.slow
def test_typing_keeps_its_place_through_a_mistake(visit):
    page = visit("/odds/?attacker=2+inf&defender=1+inf")
    army, infantry = page.get_by_label("Attacker, as text"), page.locator("[name='attacker.inf']")
    army.fill("1 zz ")
    expect(page.locator("#id_attacker_error")).to_contain_text("no unit")
    expect(army).to_be_focused()
    expect(army).to_have_value("1 zz ")
    expect(infantry).to_have_value("2")
    army.fill("1 infantry")
    wins(page, "25.0%")

    infantry.press("ArrowUp")
    expect(army).to_have_value("2 inf")
    expect(infantry).to_be_focused()
    expect(page.locator("#headline").get_by_role("status")).to_contain_text("wins 67.7%")
    infantry.press("Enter")
    page.get_by_text("Further waves").click()
    page.get_by_label("Wave 2").fill("1 arm")
    expect(page.get_by_role("heading", name="Wave by wave")).to_be_visible()
    expect(page.get_by_label("Wave 2")).to_be_focused()
    expect(page.get_by_label("Wave 3")).to_have_value("")
    expect(army).to_have_value("2 inf")


@pytest.mark.slow
def test_technology_a_raid_and_the_cheapest_part(visit):
    page = visit("/odds/?edition=classic&attacker=9+inf,1+bmb&defender=1+inf")
    page.get_by_role("link", name="90%").click()
    page.get_by_role("link", name="Attack with this part").click(**PATIENT)
    expect(page.get_by_label("Attacker, as text")).to_have_value("4 inf")
    more(page, "Attacking bomber")
    page.get_by_text("Raid", exact=True).click()
    wins(page, "2.9")
    page.locator("#technology summary").click()
    page.get_by_label("Heavy bombers").check()
    expect(page.locator(".chief dd")).to_have_text(re.compile(r"8\.[78]"))


@pytest.mark.slow
def test_an_overtaken_answer_is_not_shown_and_a_lost_one_is_asked_again(visit):
    page = visit("/odds/?defender=1+inf")
    held = []
    page.route("**/odds/fragment?*", lambda route: held.append(route), times=1)
    more(page, "Attacking infantry")
    while not held:
        page.wait_for_timeout(20)
    with page.expect_event("requestfailed"):
        more(page, "Attacking infantry")
    wins(page, "67.7%")

    page.context.set_offline(True)
    page.get_by_role("button", name="Attacking infantry: one fewer").click()
    expect(page.get_by_role("alert")).to_contain_text("out of date")
    page.context.set_offline(False)
    wins(page, "25.0%")


@pytest.mark.slow
def test_on_a_phone_the_headline_stays_in_view(visit):
    page = visit("/odds/?battle=sea&edition=aa50&defender=1+bb", phone=True)
    page.get_by_role("button", name="Attacking battleship: one more").tap()
    expect(page.locator(".chief dd")).to_be_in_viewport(ratio=1, **PATIENT)
    expect(page.get_by_role("spinbutton", name="Attacking battleship")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.slow
def test_without_javascript_it_is_a_plain_form(visit):
    page = visit("/odds/", java_script_enabled=False)
    page.get_by_role("spinbutton", name="Attacking infantry").fill("1")
    page.get_by_label("Defender, as text").fill("1 inf")
    page.get_by_label("Defender, as text").press("Enter")
    wins(page, "25.0%")
    assert page.url.endswith("/odds/?edition=revised&battle=land&attacker=1+inf&defender=1+inf")
    expect(page.get_by_role("img", name="Attackers left")).to_be_visible()
