"""A sandbox is private, and nothing in it reaches the game."""

import zlib
from uuid import uuid4

import pytest
from django.apps import apps

from fieldpost.club.sandbox import trying
from fieldpost.club.sandbox.models import Frame, Sandbox

ATTACK = """Combat movement:
  3 inf, 1 art, 2 arm from Russia to West Russia
Combat:
  West Russia: fight"""


class Box:
    def __init__(self, browser, game, at="now"):
        self.browser = browser
        self.address = browser.post(f"/games/{game.number}/sandbox", {"at": at}).url

    @property
    def state(self):
        return self.browser.get(f"{self.address}state").json()

    def send(self, route="orders", **fields):
        body = {"step": self.state["step"], "key": uuid4().hex} | fields
        return self.browser.post(self.address + route, body, content_type="application/json").json()

    def order(self, text):
        answer = self.send(text=text)
        assert answer["refusal"] is None, answer["refusal"]
        return answer

    def fight(self):
        """Gives the dice of the attack's first round."""
        state = self.order(ATTACK)
        while not (shots := [e["shots"] for e in events(state) if e["event"] == "Fired"]):
            state = self.order(state["view"]["prompt"]["choices"][0]["orders"])
        return shots


def events(state):
    return [event for entry in state["entries"] for event in entry["events"]]


def rows_elsewhere():
    models = (m for m in apps.get_models() if m._meta.app_label not in ("sandbox", "sessions"))
    return {m: list(m.objects.values()) for m in models if m.__name__ != "Member"}


def test_playing_both_sides_leaves_no_trace_outside(game, onlooker):
    before = rows_elsewhere()
    box = Box(onlooker, game)
    box.order("Done")
    assert box.order("Purchases: 2 arm")["status"] == "Round 1, Germany: purchases"
    box.send("reset")
    assert box.fight()
    assert box.order("Resign")["view"]["over"]
    assert rows_elsewhere() == before


def test_stepping_back_takes_back_dice_which_then_fall_anew(game, soviet):
    box = Box(soviet, game)
    start, throws = box.state, []
    for _ in range(3):
        throws.append(box.fight())
        while not box.send("back")["refusal"]:
            pass
        assert (box.state["view"], box.state["entries"]) == (start["view"], start["entries"])
    assert throws.count(throws[0]) < 3


def test_typed_orders_can_be_checked_and_get_their_notes(game, soviet):
    box = Box(soviet, game)
    assert [fault["rule"] for fault in box.send("check", text="Purchases: 9 bb")["faults"]] == [
        "cash"
    ]
    assert "6" in box.order("Purchases: 2 inf, Total Price 7")["notes"][0]["message"]


def test_undo_and_reset(game, soviet):
    box = Box(soviet, game)
    start = box.state["view"]
    number = box.order("Purchases: 2 arm")["view"]["undo"][-1]["number"]
    assert box.send("undo", number=number)["view"]["powers"] == start["powers"]
    box.order("Done")
    assert box.send("reset")["view"] == start


def test_it_holds_no_secret_and_nothing_of_the_games_dice(game, soviet, german):
    german.order(game, "OOL West Russia = arm, art, inf")
    box = Box(soviet, game)
    stored = zlib.decompress(Frame.objects.get().packed).decode()
    assert '"standing":{}' in stored
    assert '"seals":[]' in stored
    assert game.dice.end not in stored
    assert box.state["view"]["standing"] == []


def test_it_opens_from_an_earlier_position_or_with_the_open_orders(game, soviet):
    soviet.order(game, "Purchases: 8 inf")
    cash = [Box(soviet, game, at).state["view"]["powers"][0]["cash"] for at in ("start", "now")]
    assert cash == [24, 0]


def test_nobody_else_finds_it(game, soviet, german, client):
    box = Box(soviet, game)
    for route in ("", "state", "history?before=1", "offers?units=1", "standing", "odds", "keep"):
        assert german.get(box.address + route).status_code == 404
        assert client.get(box.address + route).status_code in (302, 404)
    for route in ("orders", "check", "undo", "back", "reset", "close"):
        assert german.post(box.address + route).status_code == 404
    assert box.address not in german.get("/sandboxes/").content.decode()
    assert box.address in soviet.get("/sandboxes/").content.decode()


def test_a_request_that_is_sent_again_plays_once_and_a_stale_one_never(game, soviet):
    box = Box(soviet, game)
    first, again = (box.send(text="Done", step=0, key="once") for _ in range(2))
    assert first == again
    assert box.send(text="Done", step=0)["refusal"]["rule"] == "stale"


@pytest.mark.parametrize("fields", [{"key": "a\0"}, {"step": 10**30}, {"text": "\0"}, {"text": 1}])
def test_bad_input_is_refused(game, soviet, fields):
    assert Box(soviet, game).send(**{"text": "Done"} | fields)["refusal"]


def test_sandboxes_are_bounded(game, soviet, monkeypatch):
    monkeypatch.setattr(trying, "MOST_SANDBOXES", 2)
    monkeypatch.setattr(trying, "MOST_STEPS_BACK", 2)
    monkeypatch.setattr(trying, "MOST_ENTRIES", 30)
    first, second, third = (Box(soviet, game) for _ in range(3))
    assert b"Close one first" in soviet.get(third.address).content
    soviet.post(f"{second.address}close")
    assert Sandbox.objects.count() == 1
    refusals = [first.send(text="Done")["refusal"] for _ in range(8)]
    assert (refusals[2], refusals[-1]["rule"]) == (None, "limit")
    assert Frame.objects.count() == 3
    assert first.send("reset")["status"].startswith("Round 1, USSR")
