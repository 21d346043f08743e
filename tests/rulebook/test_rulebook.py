import ast
import re
import tomllib
from collections import Counter
from dataclasses import replace
from functools import cache
from html import unescape
from pathlib import Path

import pytest

import fieldpost
from fieldpost import rulebook
from fieldpost.house_rules import built_in
from fieldpost.referee import Refusal, replay
from fieldpost.referee.editions import EDITIONS, rules_for
from fieldpost.referee.notation.order_lines import read_order
from fieldpost.referee.state import Phase
from fieldpost.rulebook import house
from fieldpost.rulebook.pages import page_of
from tools import rule_docs

SOURCE = Path(fieldpost.__file__).parent
# All that can refuse an order, and so send a player to the rules.
ABOUT_ORDERS = ("referee/**/*.py", "dice/verifiable.py", "club/games/api.py", "club/games/play.py")
NOT_ORDERS = re.compile(
    r"(Edition|Options|Start|Board|Cash|Seed|Dice): |\w+ turn \d|fieldpost |if attacked|.*:$"
)

each_edition = pytest.mark.parametrize("edition", EDITIONS)
page = cache(rulebook.page)


def anchors(edition):
    return re.findall(r' id="([^"]+)"', page(edition).html)


@cache
def rules_in_the_source():
    paths = (path for pattern in ABOUT_ORDERS for path in SOURCE.glob(pattern))
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    prefixes = {"Refusal": "", "Unreadable": "", "no_such": "unknown-", "Names": "unknown-"}
    for node in nodes:
        if isinstance(node, ast.ClassDef) and {*map(ast.unparse, node.bases)} & {*prefixes}:
            prefixes[node.name] = ""
    return {
        prefixes[name] + node.args[0].value
        for node in nodes
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        if (name := ast.unparse(node.func).rpartition(".")[2]) in prefixes
    }


@each_edition
def test_every_rule_in_the_source_has_an_anchor(edition):
    own_options = {option.name for option in EDITIONS[edition].options}
    options = {option.name for other in EDITIONS.values() for option in other.options}
    rules = rules_in_the_source() - (options - own_options)
    assert {"movement-range", "unknown-space", "stale"} <= rules
    assert rules - {*anchors(edition)} == set()


@each_edition
def test_every_refused_case_leads_to_an_anchor(edition):
    rules = set()
    for path in (Path(__file__).parents[1] / "referee" / "cases").glob("*.toml"):
        for case in tomllib.loads(path.read_text("utf-8"))["case"]:
            if "refused" in case and f"Edition: {edition}\n" in case["record"]:
                with pytest.raises(Refusal) as caught:
                    replay(case["record"])
                rules.add(caught.value.rule)
    assert rules
    assert rules - {*anchors(edition)} == set()


@each_edition
def test_each_link_within_a_page_has_one_target(edition):
    targets = Counter(anchors(edition))
    links = re.findall(r'href="#([^"]+)"', page(edition).html)
    assert "our-rulings" in links
    assert {name: targets[name] for name in [*links, *targets] if targets[name] != 1} == {}


@each_edition
def test_the_referee_can_read_every_order_shown(edition):
    escorts = [o.name for o in EDITIONS[edition].options if o.name == "escorts-and-interceptors"]
    rules = rules_for(edition, tuple(escorts))
    spans = map(unescape, re.findall(r"<code>(.*?)</code>", page(edition).html, re.S))
    lines = [span for span in spans if " " in span and not NOT_ORDERS.match(span)]
    assert len(lines) > 20
    for line in lines:
        bidder = "Germany" if line.startswith("keep") else None
        read_order(rules, line.removeprefix("Purchases: "), Phase.PURCHASES, bidder)


def test_figures_and_paragraphs_follow_the_definitions(monkeypatch):
    edition = EDITIONS["revised"]
    dear = replace(edition.base.units["inf"], cost=77)
    rules = replace(edition.base, units={**edition.base.units, "inf": dear})
    rules = rules.amend(landings={"bombarded_fire_back": True})
    assert "victims are removed without firing" in rulebook.markdown(["revised"])

    monkeypatch.setattr(rulebook.books, "EDITIONS", {"revised": replace(edition, base=rules)})
    text = rulebook.markdown(["revised"])
    assert "| Infantry `inf` | 77 |" in text
    assert "victims are removed without firing" not in text


def test_the_docs_are_current():
    for name, text in rule_docs.documents().items():
        written = (rule_docs.FOLDER / f"{name}.md").read_text("utf-8")
        assert written == text, "Run `python -m tools.rule_docs`."


def test_each_house_rule_has_one_anchor_and_each_link_a_target():
    html = page_of(house.markdown(built_in())).html
    targets = Counter(re.findall(r' id="([^"]+)"', html))
    wanted = {*(rule.name for rule in built_in()), *re.findall(r'href="#([^"]+)"', html)}
    assert {name: targets[name] for name in wanted if targets[name] != 1} == {}
