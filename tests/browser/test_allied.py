import re

import pytest
from playwright.sync_api import expect

from tests.browser.allied import Seat, open_game, send, state_of

WHISPER = "Leave me the Andes <b>alone</b>"
NOTE = "// betray Blue in round 3"
KNOWN_TO_ALL = {"Escalation", "Bird Flu", "Bermuda Triangle", "Shield"}
"""An event's name, the cards that are played open, and one that its own text may name."""


@pytest.fixture(scope="module")
def players(club, axis, allies):
    return axis, allies, club.sign_up("Bystander")


def overhear(seat):
    """Gives a function that returns all that the page shows, keeps and has been sent."""
    requests, bodies = [], []
    seat.page.on("requestfinished", lambda request: requests.append(request))

    def known():
        while requests:
            if not re.search("/live|/static/board/|/maps/", (request := requests.pop()).url):
                bodies.append(request.response().text())
        kept = seat.page.evaluate("JSON.stringify(localStorage)")
        return "\n".join([*bodies, seat.page.content(), kept])

    return known


def test_three_players_play_round_0_and_two_rounds(visit, players):
    game = open_game(*players, cards_drawn=5, starting_armies=2)
    red, blue = Seat(visit, game, players[0]), Seat(visit, game, players[1], phone=True)
    green = Seat(visit, game, players[2], phone=True)
    known_to_green = overhear(green)

    home = next(iter(red.view["offers"]))
    red.spot(home).click()
    for name in ("Farmer", "Barracks", "Make it my capital"):
        red.click(name)
    red.has_saved(f"* N {home}", f"* Barracks {home}", f"capital {home}")
    expect(red.page.locator(f'[data-drafted][data-in="{home}"]')).to_have_count(3)
    expect(red.panel.locator('.budget[data-key="Industry"]')).to_contain_text("5 of")
    red.ready(anyway=True)
    blue.ready()
    expect(green.page.locator('[data-standing="ready"]')).to_have_count(2)
    expect(green.page.locator("[data-drafted]")).to_have_count(0)
    green.ready()
    for seat in (red, blue, green):
        seat.reaches(1)
    expect(green.page.locator(f'[data-piece="capital"][data-in="{home}"]')).to_be_attached()

    # Round 1: an attack by clicking, typed lines, a secret card and a private word.
    attack = next(o for o in red.offers(hostile=True, kind="move") if len(o["route"]) == 2)
    start, end = attack["route"]
    red.click("Write orders")
    red.counter(start, "army").click()
    red.counter(start, "army").click()
    red.spot(end).click()
    expect(red.page.locator(f'[data-arrow="{start} > {end}"]')).to_be_attached()
    red.write("march on Rome", NOTE)
    expect(red.panel.locator('[data-status="rejected"]')).to_contain_text("This is no order")
    red.lines.nth(1).fill(f"* a {home.lower()}")
    red.button("Move order 2 up").click()
    orders = [f"* a {home.lower()}", f"2 A {start}-{end}", NOTE]
    expect(red.lines).to_have_count(3)
    red.has_saved(*orders)

    public = known_to_green()
    hand = [one for one in red.view["hand"] if one["name"] not in KNOWN_TO_ALL]
    card = next(one for one in hand if one["name"] not in public)
    red.turn_to("Cards")
    form = red.panel.get_by_role("article", name=card["name"], exact=True).first
    if card["negative"]:
        for blank in card["blanks"]:
            form.get_by_role("combobox", name=blank["label"]).select_option(blank["choices"][0])
        form.get_by_role("button", name="Play").click()
    else:
        form.get_by_role("button", name="Give away").click()
        form.get_by_role("button", name="To Blue").click()
    expect(form.locator(".used")).to_contain_text("Blue")

    red.turn_to("Talk")
    red.click(players[1].nickname)
    red.panel.get_by_label(f"To {players[1].nickname}").fill(WHISPER)
    red.page.keyboard.press("Enter")
    expect(red.panel.locator(".said")).to_have_text(WHISPER)
    blue.turn_to("Talk")
    blue.click(f"{players[0].nickname} 1 unread")
    expect(blue.panel.locator(".said")).to_have_text(WHISPER)
    expect(blue.panel.get_by_role("group", name="Channels").locator(".unread")).to_have_count(0)
    green.turn_to("Talk")
    expect(green.panel).to_contain_text("Nothing has been said yet.")
    green.turn_to("Orders")
    blue.turn_to("Orders")
    blue.ready()
    send(players[0], game, ready=True)
    expect(green.page.locator('[data-standing="ready"]')).to_have_count(2)
    assert orders[1] not in known_to_green()
    green.ready()
    for seat in (red, blue, green):
        seat.reaches(2)

    # Round 2: the report explains the battle, and the card has reached Blue alone.
    battle = green.panel.locator('.steps [data-kind="Battle"]')
    expect(battle).to_contain_text(re.compile(f"Battle in {end}: .*Red attacks with"))
    expect(green.page.locator(f'[data-marker="battle"][data-in="{end}"]')).to_be_attached()
    expect(green.page.locator(f'[data-arrow="{start} > {end}"]')).to_be_attached()
    blue.turn_to("Cards")
    expect(blue.panel.get_by_role("article", name=card["name"], exact=True).first).to_be_visible()
    heard = known_to_green()
    assert f"Battle in {end}" in heard
    assert [word for word in (card["name"], "Leave me", NOTE) if word in heard] == []

    blue.turn_to("Orders")
    blue.panel.get_by_label("Receiver").select_option("Green")
    blue.click("Give")
    blue.has_saved("# 1 I to Green")
    for player in players:
        send(player, game, ready=True)
    green.reaches(3)
    expect(green.panel).to_contain_text("Blue sends Green 1 I.")
    green.click("Earlier round")
    expect(battle).to_contain_text(f"Battle in {end}")
    assert red.errors + blue.errors + green.errors == []


def test_a_game_is_played_to_its_end(visit, players):
    game = open_game(*players, last_round=1, starting_armies=0)
    red = Seat(visit, game, players[0], phone=True)
    for round_ in (0, 1):
        red.reaches(round_)
        red.turn_to("Orders")
        for player in players[1:]:
            send(player, game, ready=True)
        red.ready()
    result = red.panel.get_by_role("region", name="Result")
    expect(result.get_by_role("listitem")).to_have_count(3)
    expect(red.page.locator(".banner")).to_have_text(state_of(players[0], game)["ending"]["result"])
    red.click("Read the last report")
    expect(red.panel.locator('[data-kind="Reckoned"]').last).to_contain_text(
        "Reckoning 1 brings points"
    )
    expect(red.button("Write orders")).to_have_count(0)
    assert red.errors == []


@pytest.mark.slow
def test_nothing_typed_is_lost(visit, players):
    game = open_game(*players)
    red = Seat(visit, game, players[0])
    home = next(iter(red.view["offers"]))
    cut = "**/rounds/orders"
    red.page.route(cut, lambda route: route.abort())
    red.write(f"* N {home}")
    expect(red.page.locator(".offline")).to_be_visible()
    red.turn_to("Talk")
    red.panel.get_by_label("To everyone").fill("half a thou")
    send(players[1], game, ready=True)
    red.page.reload()
    expect(red.lines).to_have_value(f"* N {home}")
    red.turn_to("Talk")
    expect(red.panel.get_by_label("To everyone")).to_have_value("half a thou")
    red.turn_to("Orders")
    red.page.unroute(cut)
    red.has_saved(f"* N {home}")

    red.ready(anyway=True)
    expect(red.button("Revise")).to_be_visible()
    red.write(f"capital {home}")
    red.has_saved(f"* N {home}", f"capital {home}")
    assert not state_of(players[0], game)["draft"]["ready"]

    red.page.route(cut, lambda route: route.abort())
    red.write("// too late")
    expect(red.page.locator(".offline")).to_be_visible()
    for player in players:
        send(player, game, ready=True)
    red.page.unroute(cut)
    red.reaches(1)
    red.turn_to("Orders")
    expect(red.panel).to_contain_text("Round 0 was evaluated before these were saved.")
    expect(red.lines).to_have_count(0)
    red.click("Add them")
    red.has_saved(f"* N {home}", f"capital {home}", "// too late")

    send(players[0], game, text="// by mail")
    red.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(red.lines).to_have_text(["// by mail"])


@pytest.mark.slow
def test_an_army_is_shipped_and_others_help_and_bombard(visit, players):
    game = open_game(*players, starting_armies=2)
    red = Seat(visit, game, players[0])
    view = red.view
    rivals = [c for c, one in view["fields"].items() if one["bonus"] == "Fleet"]
    contested = {sea for code in rivals for sea in view["sites"][code]["borders"]}
    launches = red.offers(kind="create", thing="fleet")
    port, sea = next(one["route"] for one in launches if one["route"][1] not in contested)
    red.click(port)
    for name in (f"Fleet to {sea}", "Mill", "Farmer"):
        red.click(name)
    red.has_saved(f"* F {port}-{sea}", f"* Mill {port}", f"* N {port}")
    farmers = "".join(f"\n* 2 N {code}" for code in view["offers"] if code != port)
    send(players[0], game, text=state_of(players[0], game)["draft"]["text"] + farmers)
    for player in players:
        send(player, game, ready=True)
    red.reaches(1)

    red.turn_to("Orders")
    red.click(port)
    red.click(f"Board in {sea}")
    red.panel.get_by_text("Retrain, demolish").click()
    for name in ("Retrain into a worker", "Demolish mill", "Lose army first"):
        red.click(name)
    red.has_saved(f"A {port}-{sea}", f"N-I {port}", f"X Mill {port}", f"lose A {port}")
    for player in players:
        send(player, game, ready=True)
    red.reaches(2)

    red.turn_to("Orders")
    sails = (one["route"] for one in red.offers(thing="manned fleet", hostile=False))
    there = next(to for _, to, *on in sails if not on and to in red.view["offers"])
    red.page.locator(f'[data-stack="manned fleet"][data-in="{sea}"]').drag_to(red.spot(there))
    landing = red.panel.get_by_role("group", name="Targets").get_by_role("button").first
    landed = landing.get_attribute("data-key")
    landing.click()
    shots = red.offers(kind="bombard", thing="army", needs="")
    start, end = next(one["route"] for one in shots if one["route"][0] != port)
    red.turn_to("Orders")
    red.click(start)
    red.click("Bombard")
    red.click(f"Bombard {end}")
    red.panel.get_by_label("For whom").select_option("Green")
    red.click(f"Help in {end}")
    red.has_saved(f"F(A) {sea}-{there}", landed, f"! A {start}-{end}", f"A {start}-{end} for Green")
    assert landed.startswith(f"A {there}-")
    red.page.keyboard.press("Control+z")
    expect(red.lines).to_have_count(3)


@pytest.mark.slow
def test_votes_a_resignation_and_a_substitute(club, visit, players):
    game = open_game(*players)
    for player in players:
        send(player, game, ready=True)
    red, blue = Seat(visit, game, players[0]), Seat(visit, game, players[1], phone=True)
    watcher = Seat(visit, game, club.sign_up("Substitute"))
    expect(watcher.panel).to_contain_text("You are watching")
    for seat in (red, blue):
        seat.turn_to("Game")
        seat.click("Pause")
    expect(watcher.page.locator(".turn")).to_contain_text("Paused")

    blue.click("Resign")
    blue.dialog.get_by_role("button", name="Resign").tap()
    expect(blue.panel).to_contain_text("You are watching")
    watcher.turn_to("Game")
    watcher.click("Play Blue")
    watcher.dialog.get_by_role("button", name="Take the seat").click()
    expect(watcher.title).to_have_text("Your orders for round 1")

    for player in (players[2], watcher.player):
        player.post(f"/games/{game}/rounds/vote", round=1, motion="draw").raise_for_status()
    red.press(red.button(re.compile("draw.*: Vote for it", re.I)))
    red.dialog.get_by_role("button", name="Vote for it").click()
    expect(watcher.page.locator(".banner")).to_contain_text(re.compile("draw", re.I))
