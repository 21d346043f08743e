import pytest
from playwright.sync_api import expect

from tests.club.server import PASSWORD

pytestmark = pytest.mark.slow

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}}


def test_a_newcomer_starts_in_their_own_time_zone_and_can_search_for_another(visit):
    page = visit("/accounts/signup/", timezone_id="Asia/Kolkata")
    page.get_by_label("Nickname").fill("Traveller")
    page.get_by_label("E-mail address").fill("traveller@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("Times are in Asia/Kolkata")).to_be_visible()

    page.get_by_role("link", name="change", exact=True).click()
    page.get_by_label("Find a city or country").fill("são pa")
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("Times are in America/Sao_Paulo")).to_be_visible()
    page.get_by_role("button", name="Use this device's zone: Kolkata").click()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Kolkata")


def test_the_masthead_works_on_a_small_phone_by_keyboard_with_no_javascript(axis, visit):
    page = visit("/settings/", axis, java_script_enabled=False, **SMALL_PHONE)
    masthead = page.get_by_role("banner")
    for name in ("More", axis.nickname):
        masthead.locator("summary", has_text=name).press("Enter")
        for link in masthead.get_by_role("link").all():
            box = link.bounding_box()
            assert 0 <= box["x"] <= 360 - box["width"], link.inner_text()

    masthead.get_by_text("More").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/ladders/")


def test_escape_closes_a_menu(visit):
    page = visit("/")
    council = page.get_by_role("banner").get_by_role("link", name="Council")
    page.get_by_role("banner").get_by_text("More").click()
    expect(council).to_be_visible()
    page.keyboard.press("Escape")
    expect(council).to_be_hidden()
