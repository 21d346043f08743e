import re

from playwright.sync_api import expect

from tests.club.server import PASSWORD


def test_from_joining_through_a_challenge_and_a_bid_to_the_standings(club, allies, visit):
    veteran = visit("/ladders/europe/", allies, phone=True)
    veteran.get_by_role("button", name="Join this ladder").tap()
    expect(veteran.get_by_text("You are on the ladder")).to_be_visible()

    rookie = visit("/accounts/signup/")
    rookie.get_by_label("Nickname").fill("Climber")
    rookie.get_by_label("E-mail address").fill("climber@example.org")
    rookie.get_by_label("Password").fill(PASSWORD)
    rookie.get_by_role("button", name="Sign up").click()
    rookie.get_by_role("link", name="Ladders", exact=True).click()
    rookie.get_by_role("link", name="Europe").click()
    rookie.get_by_role("link", name=f"Challenge {allies.nickname}").click()
    expect(rookie.get_by_role("row", name="Climber")).to_contain_text("+15")
    rookie.get_by_role("button", name="Send the challenge").click()
    expect(rookie.get_by_role("button", name="Withdraw")).to_be_visible()

    veteran.goto("/")
    veteran.get_by_role("link", name=re.compile("Climber challenges")).tap()
    veteran.get_by_role("button", name="Accept").tap()
    expect(veteran.get_by_text("The match has begun")).to_be_visible()
    rookie.reload()
    for page, bid in ((rookie, "9"), (veteran, "14")):
        page.get_by_role("link", name="Go to game").click()
        page.get_by_label("Your bid for the Allies").fill(bid)
        with page.expect_navigation():
            page.get_by_role("button", name="Seal the bid").click()

    veteran.goto(f"{veteran.url}concede")
    with veteran.expect_navigation():
        veteran.get_by_role("button", name="Concede").tap()

    rookie.goto("/ladders/europe/")
    expect(rookie.get_by_role("row", name="Climber")).to_contain_text(
        re.compile(r"Corporal.*1415", re.S)
    )
    expect(rookie.get_by_role("row", name=allies.nickname)).to_contain_text("1385")
    rookie.get_by_role("main").get_by_role("link", name="Climber").click()
    expect(rookie.get_by_role("img", name="The rating went from 1400 to 1415")).to_be_visible()
    expect(rookie.get_by_role("row", name="Beat")).to_contain_text("as the Allies")
