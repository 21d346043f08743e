"""Keeping a plan, and playing it when its turn comes."""

import pytest

from fieldpost.club.sandbox import planning
from fieldpost.club.sandbox.models import Plan
from fieldpost.dice.sources import ScriptedDice
from fieldpost.dice.verifiable import Terms
from tests.club.sandbox.test_sandboxes import Box

TURN = """Germany turn 1
Purchases:
  2 arm
Non-combat moves:
  1 inf from Germany to Balkans
Placing:
  2 arm in Germany
Done"""


def keep(browser, game, text, turn="Germany/1"):
    return browser.post(f"/games/{game.number}/plans/{turn}", {"text": text}, follow=True)


def due(browser, game):
    return browser.get(f"/games/{game.number}/plans/due").json()["plan"]


def draft(box):
    return box.browser.get(f"{box.address}keep", follow=True).context["form"].initial["text"]


def test_a_plan_from_a_sandbox_waits_for_its_turn_and_for_a_click(game, german, soviet):
    box = Box(german, game)
    box.order("Done")
    box.order(TURN)
    assert draft(box) == TURN
    keep(german, game, TURN)
    assert due(german, game) is None
    assert soviet.order(game, "Purchases: 8 inf\nPlacing: 8 inf in Russia\nDone")[
        "waiting_for"
    ] == ["Germany"]
    offer = due(german, game)
    assert (offer["text"], offer["misfits"]) == (TURN, [])
    for _ in range(2):
        state = german.send(game, "plans/play", version=offer["version"], key="once").json()
        assert (state["refusal"], state["waiting_for"]) == (None, ["UK"])
    assert not Plan.objects.exists()


def test_a_plan_made_in_the_middle_of_a_turn_has_the_orders_already_given(game, german, soviet):
    soviet.order(game, "Done")
    begun, _, rest = TURN.partition("Placing:")
    german.order(game, begun)
    box = Box(german, game)
    box.order(f"Placing:{rest}")
    keep(german, game, draft(box))
    german.send(game, "plans/play", version=due(german, game)["version"])
    record = german.get(f"/games/{game.number}/record.txt").content.decode()
    assert (record.count("from Germany to Balkans"), record.count("2 arm in Germany")) == (1, 1)


def test_lines_that_no_longer_fit_are_listed_and_nothing_is_played(game, german, soviet):
    keep(german, game, TURN.replace("1 inf", "9 inf").replace("arm in Germany", "arm in Russia"))
    step = soviet.order(game, "Done")["step"]
    offer = due(german, game)
    misfits = [(one["line"], one["text"]) for one in offer["misfits"]]
    assert misfits == [(5, "9 inf from Germany to Balkans"), (7, "2 arm in Russia")]
    assert german.send(game, "plans/play", version=offer["version"]).status_code == 422
    assert german.state(game)["step"] == step
    assert b"Line 7" in german.get(offer["address"]).content


def test_what_the_dice_leave_unplayed_becomes_the_plan(game, german, soviet, monkeypatch):
    unlucky = {"attacker": [6], "defender": [1]}
    monkeypatch.setattr(Terms, "dice", lambda *_: ScriptedDice(unlucky))
    german.order(game, "OOL West Russia = inf, art, arm")
    rest = "Non-combat moves:\n  1 inf from Russia to West Russia\nDone"
    keep(soviet, game, f"Combat movement:\n2 arm from Russia to West Russia\n{rest}", "USSR/1")
    state = soviet.send(game, "plans/play", version=due(soviet, game)["version"]).json()
    assert (state["refusal"]["line"], state["view"]["phase"]) == (5, "non-combat moves")
    offer = due(soviet, game)
    assert (offer["text"], offer["misfits"][0]["line"]) == (f"USSR turn 1\n{rest}", 3)


def test_only_the_plan_that_was_shown_is_played(game, german, soviet):
    soviet.order(game, "Done")
    keep(german, game, TURN)
    shown = due(german, game)["version"]
    keep(german, game, "Done")
    assert "changed" in german.send(game, "plans/play", version=shown).json()["refusal"]["message"]
    assert due(german, game)["text"] == "Germany turn 1\nDone"


def test_a_plan_is_private(game, german, soviet, onlooker, client):
    keep(german, game, TURN)
    soviet.order(game, "Done")
    version = due(german, game)["version"]
    assert b"data-plans" in german.get(game.get_absolute_url()).content
    for other in (soviet, onlooker, client):
        assert due(other, game) is None
        assert b"data-plans" not in other.get(game.get_absolute_url()).content
        assert other.get(f"/games/{game.number}/plans/Germany/1").status_code == 302
    assert soviet.send(game, "plans/play", version=version).status_code == 422
    soviet.post(f"/games/{game.number}/plans/Germany/1", {"discard": ""})
    assert Plan.objects.get().text == TURN
    german.post(f"/games/{game.number}/plans/Germany/1", {"discard": ""})
    assert not Plan.objects.exists()


@pytest.mark.parametrize(
    ("turn", "text", "said"),
    [
        ("UK/1", "Done", "not one of your next turns"),
        (f"Germany/{10**30}", "Done", "not one of your next turns"),
        ("Germany/2", TURN, "its only heading"),
        ("Germany/1", "Done\0", "Null characters"),
    ],
)
def test_a_refused_plan_is_shown_again(game, german, turn, text, said):
    page = keep(german, game, text, turn).content.decode()
    assert said in page
    assert text in page
    assert not Plan.objects.exists()


def test_an_unreadable_line_is_pointed_out_before_the_turn(game, german):
    page = keep(german, game, "Purchases: 3 <b>zeppelins</b>").content.decode()
    assert "Line 2: Purchases: 3 &lt;b&gt;zeppelins" in page


def test_the_coming_turns_are_the_next_two_of_each_power(game, german, soviet):
    soviet.order(game, "Done")
    german.order(game, "Done")
    coming = [("Japan", 1), ("Germany", 2), ("Japan", 2), ("Germany", 3)]
    assert planning.coming_turns(game, german.member) == coming
    assert b"Germany turn 3" in german.get(f"/games/{game.number}/plans/").content
