"""The pages and routes of a game's past."""

import pytest

from fieldpost.club.corrections import agreeing
from fieldpost.club.games.models import Snapshot
from fieldpost.club.history.fortunes import ARMY, INCOME, tallies_of
from fieldpost.club.history.positions import Past
from fieldpost.referee.past.retracing import settled_in
from fieldpost.tables import Correction
from tests.club.sandbox.test_plans import draft
from tests.club.sandbox.test_sandboxes import Box
from tools.random_player import RandomGame

ADVANCE = """Purchases: 8 inf
Non-combat moves:
  1 inf from Kazakh to Caucasus
Placing: 8 inf in Russia
Done"""


def step(browser, game, name):
    return browser.get(f"/games/{game.number}/history/{name}/state").json()


def infantry(found, space):
    stacks = found["state"]["view"]["spaces"][space].get("stacks", [])
    return sum(len(stack["ids"]) for stack in stacks if stack["kind"] == "inf")


def test_anyone_can_open_a_position_by_its_name(game, soviet, client):
    soviet.order(game, ADVANCE)
    names = ["start", "R1CMS", "r1res", "R1NCMS", "USSR1F", "R1", "now"]
    found = [step(client, game, name) for name in names]
    assert [infantry(one, "Caucasus") for one in found] == [3, 3, 3, 4, 4, 4, 4]
    assert [infantry(one, "Russia") for one in found] == [3, 3, 3, 3, 11, 11, 11]
    page = client.get(f"/games/{game.number}/history/r1ncms")
    assert page.context["stop"].title == "USSR turn 1: non-combat moves"


@pytest.mark.parametrize("name", ["G1F", "U1F", "0", "999", "9-3", "9" * 40, "R1XYZ"])
def test_a_position_that_there_is_not_is_explained(game, soviet, client, name):
    soviet.order(game, ADVANCE)
    page = client.get(f"/games/{game.number}/history/{name}")
    assert (page.status_code, b"G1CMS" in page.content) == (404, True)
    assert step(client, game, name)["refusal"]["rule"] == "no-position"


def test_a_game_with_no_order_has_its_set_up_and_no_chart(game, client):
    assert infantry(step(client, game, "now"), "Russia") == 3
    assert client.get(f"/games/{game.number}/history/since").status_code == 200
    assert b"No turn has been finished" in client.get(f"/games/{game.number}/charts/").content


def test_since_my_last_turn_reaches_to_the_open_orders(game, soviet, german):
    soviet.order(game, ADVANCE)
    german.order(game, "Purchases: 2 arm")
    stop = soviet.get(f"/games/{game.number}/history/since").context["stop"]
    told = [line for entry in Past(game).entries(stop.after, stop.entry) for line in entry.report]
    assert len(told) == 1
    assert "2 arm" in told[0]


def test_no_position_shows_a_secret_even_to_its_owner(game, soviet, german):
    german.order(game, "OOL Ukraine = ftr, arm, inf")
    soviet.order(game, ADVANCE)
    german.order(game, "Done")
    assert '"seal":1' in game.snapshots.get(chapter="Germany turn 1").body
    past = Past(game)
    for entry in range(past.start, past.last + 1):
        text = german.get(f"/games/{game.number}/history/{entry}/state").content.decode()
        assert '"standing":[]' in text
        assert "OOL" not in text


@pytest.mark.costly
def test_every_position_that_the_club_stored_is_found_again(game, soviet, german):
    player, had = RandomGame("revised", (), seed=2), {}
    while (latest := game.snapshots.get(chapter=Snapshot.LATEST)).table.game.mover != "Japan":
        table = player.table = latest.table
        had[latest.last_entry] = settled_in(latest.body.encode()).state
        assert Past(game).position(Past(game).last).game.state.units == table.game.state.units
        side = next(name for name, seats in table.sides.items() if table.waiting_for[0] in seats)
        browser, view = german if side == "Axis" else soviet, table.view(table.sides[side])
        if text := player.decide(view, table.sides[side]):
            browser.order(game, text)
        else:
            browser.send(game, "undo", number=view.undo[-1].number)
    past = Past(game)
    assert {entry: past.position(entry).game.state for entry in had} == had


def test_a_spoilt_order_costs_only_the_pieces_of_its_own_turn(game, soviet, german, client):
    soviet.order(game, ADVANCE)
    german.order(game, "Done")
    soviet.order(game, "Done")
    row = game.log.get(body__contains="1 inf from Kazakh")
    row.body = row.body.replace("  1 inf from Kazakh", "  9 inf from Kazakh")
    row.save()
    spoilt = step(client, game, "R1NCMS")
    assert (spoilt["missed"], infantry(spoilt, "Caucasus")) == (1, 3)
    assert "Caucasus" in spoilt["state"]["entries"][-1]["report"][0]
    later = step(client, game, "G1F")
    assert (later["missed"], infantry(later, "Caucasus")) == (0, 4)
    assert client.get(f"/games/{game.number}/charts/").status_code == 200
    refused = soviet.post(f"/games/{game.number}/sandbox", {"at": "R1NCMS"}, follow=True)
    assert b"The rules have changed" in refused.content


def test_corrections_are_steps_and_what_they_undo_is_left_out(game, soviet, german, client):
    def correct(**wanted):
        case = agreeing.propose(
            game.number,
            soviet.member,
            Correction(**wanted),
            "A slip",
            step=soviet.state(game)["step"],
        )
        agreeing.agree(case.pk, german.member)

    soviet.order(game, ADVANCE)
    first = Past(game).outline.named("R1NCMS").entry
    correct(entry=first)
    box = Box(soviet, game)
    box.order("1 inf from Kazakh to Russia")
    assert "Caucasus" not in draft(box)
    soviet.order(game, "Placing: 8 inf in Russia\nDone")
    correct(edit="Caucasus: USSR 9 inf, 1 ic")
    past = Past(game)
    assert not any(past.position(entry).missed for entry in range(past.start, past.last + 1))
    found = [infantry(step(client, game, name), "Caucasus") for name in (first, "R1F", "now")]
    assert found == [4, 3, 9]
    assert len(list(tallies_of(game))) == 2


def test_the_charts_follow_income_and_armies(game, soviet, german, client):
    soviet.order(game, ADVANCE)
    german.order(game, "Done")
    first, second, third = tallies_of(game)
    assert (first.time, second.time, third.time) == (0, 0.2, 0.4)
    assert second.figures[ARMY]["USSR"] - first.figures[ARMY]["USSR"] == 24
    assert third.figures[INCOME] == {"USSR": 24, "Germany": 40, "UK": 30, "Japan": 30, "USA": 42}
    page = client.get(f"/games/{game.number}/charts/").content.decode()
    assert "Axis from 70 to 70" in page
    assert "USSR from 24 to 24" in page
