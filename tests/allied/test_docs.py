import re
from collections import Counter
from html import unescape
from pathlib import Path

from fieldpost import rulebook
from fieldpost.allied import replay
from fieldpost.allied.bonuses import BONUSES
from fieldpost.allied.cards import CARDS
from fieldpost.allied.event_cards import EVENT_CARDS
from fieldpost.allied.notation.reading import read_orders
from fieldpost.allied.settings import SETTINGS

MANUAL = (Path(__file__).parents[2] / "docs" / "allied.md").read_text("utf-8")
PAGE = rulebook.page("allied").html


def test_the_manuals_records_replay_without_a_fault():
    positions = [replay(text).position for text in re.findall(r"```text\n(.*?)```", MANUAL, re.S)]
    assert len(positions) == 3
    assert {order["status"] for one in positions for order in one["orders"]} == {"done"}


def test_the_manual_names_every_key_of_the_answer():
    answer = replay("Edition: allied\nPlayers: A, B, C\nRound 0\nA: def WEU").position
    keys = {*answer, *answer["players"]["A"], *answer["spaces"]["WEU"], *answer["orders"][0]}
    assert {key for key in keys if f"`{key}`" not in MANUAL and f'"{key}"' not in MANUAL} == set()


def test_the_rules_credit_the_author_and_list_everything():
    assert "Bene" in rulebook.page("allied").summary
    assert [name for name in (*CARDS, *BONUSES, *EVENT_CARDS) if f"<td>{name}" not in PAGE] == []


def test_every_setting_is_linked_from_its_rule_and_every_link_has_one_target():
    links, targets = re.findall(r'href="#([^"]+)"', PAGE), re.findall(r' id="([^"]+)"', PAGE)
    assert SETTINGS.keys() - links == set()
    assert {name for name in (*links, *targets) if Counter(targets)[name] != 1} == set()


def test_every_order_in_the_rules_can_be_read():
    state = replay("Edition: allied\nRed: JAP\nBlue: AUS; hand Militia").state
    spans = map(unescape, re.findall(r"<code>(.*?)</code>", PAGE, re.S))
    orders = [span for span in spans if " " in span and not span.startswith("(")]
    assert len(orders) > 25
    assert [text for text in orders if read_orders(state, "Blue", text)[0].fault] == []
