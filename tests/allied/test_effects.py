"""Every bonus, card and event brings about a result that does not come without it."""

import tomllib
from pathlib import Path

import pytest

from fieldpost.allied.bonuses import BLANKS, BONUSES
from fieldpost.allied.cards import NEGATIVE, POSITIVE
from fieldpost.allied.event_cards import EVENT_CARDS, EVENT_DECK
from tests.allied.scenes import misses, play

EFFECTS = tomllib.loads(Path(__file__).with_name("effects.toml").read_text("utf-8"))


def check(scene, *, in_head="", in_round=""):
    position, orders, result, *sentences = scene

    def faults(played):
        report = [event["text"] for event in played["report"]]
        return misses(played, result) + [words for words in sentences if words not in report]

    assert faults(play(f"{position} | {in_head}", f"{in_round} | {orders}")) == []
    assert faults(play(position, orders)) != []


@pytest.mark.parametrize("name", EFFECTS["bonuses"])
def test_bonus(name):
    check(EFFECTS["bonuses"][name], in_head=f"Bonus: WEU {name}")


@pytest.mark.parametrize("name", EFFECTS["positive"])
def test_positive_card(name):
    check(EFFECTS["positive"][name], in_head=f"Red: hand {name}")


@pytest.mark.parametrize("name", EFFECTS["negative"])
def test_negative_card(name):
    check(EFFECTS["negative"][name], in_head=f"Red: facing {name} from Blue")


@pytest.mark.parametrize("name", EFFECTS["events"])
def test_event(name):
    check(EFFECTS["events"][name], in_round=f"Event: {name}")


def test_none_is_missing():
    assert {*EFFECTS["bonuses"]} == {*BONUSES}
    assert {*EFFECTS["positive"]} == {card.name for card in POSITIVE}
    assert {name.partition(" (")[0] for name in EFFECTS["negative"]} == {c.name for c in NEGATIVE}
    assert {*EFFECTS["events"]} == {*EVENT_CARDS}


def test_the_decks_have_their_sizes():
    assert (len(BONUSES), BLANKS, len(EVENT_DECK)) == (29, 5, 25)
    assert (len(POSITIVE), sum(card.count for card in POSITIVE)) == (44, 63)
    assert (len(NEGATIVE), sum(card.count for card in NEGATIVE)) == (20, 39)
