"""The rollers, as a member uses them."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= screen.width")


def test_a_plain_roll_is_read_as_a_battle_and_checked(visit, axis, allies):
    page = visit("/dice/", axis)
    page.get_by_role("link", name="Plain roller").click()
    page.get_by_label("Also mail it to").fill(allies.email)
    page.get_by_label("What it is for").fill("Battle in Karelia")
    page.get_by_label("Forces").fill("1 inf, 1 arm against 1 inf")
    page.get_by_label("Lines", exact=True).fill("10")
    entropy = page.locator("[data-entropy]").input_value()
    page.get_by_role("button", name="Roll").click()

    expect(page.locator(".thrown .stamp")).to_have_text("Checked")
    expect(page.locator(".thrown .hand b")).to_have_count(20)
    assert len(entropy) == 28
    expect(page.locator(".steps pre").first).to_contain_text(f"Entropy: {entropy}")
    first_line = page.locator(".thrown .hand").first.locator("b").all_inner_texts()
    slip = page.locator("details pre").text_content()

    page.get_by_role("link", name="Read it as a battle").click()
    page.get_by_role("button", name="Read the dice").click()
    expect(page.locator(".volley").first.locator("b")).to_have_text(first_line)

    stranger = visit("/dice/check/")
    stranger.get_by_label("The roll").fill(slip)
    stranger.get_by_role("button", name="Check").click()
    expect(stranger.get_by_text("Made and signed by this club")).to_be_visible()


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_battle_is_fought_left_and_taken_up_again(visit, club, axis, allies, phone):
    place = "Libya" if phone else "Ukraine"
    page = visit("/dice/battles/new/", axis, phone=phone)
    page.get_by_label("Also mail it to").fill(allies.nickname)
    page.get_by_label("Where").fill(place)
    page.get_by_label("Attacker", exact=True).fill("60 inf, 40 arm")
    page.get_by_label("Defender", exact=True).fill("60 inf, 40 arm")
    assert fits(page)
    page.get_by_role("button", name="Set up the battle").click()
    page.get_by_role("button", name="Roll the first round").click()
    page.get_by_role("button", name="Take these losses").click()

    page.locator(".eyebrow a").click()
    assert fits(page)
    page.locator(".envelope", has_text=place).click()
    expect(page.get_by_text("The attacker's choice")).to_be_visible()
    page.get_by_role("button", name="Fight to the end").click()
    expect(page.locator(".outcome")).to_be_visible()
    assert fits(page)
    assert "unfinished" not in club.mail_to(allies, f"battle in {place}")["Subject"]
