"""Battles whose odds other calculators have confirmed."""

import json
from pathlib import Path

import pytest

from fieldpost.odds import battle_odds

ROOT = Path(__file__).parents[2]
FILES = (ROOT / "tests/odds/reference.jsonl", ROOT / "benchmarks/odds_battles.jsonl")
BATTLES = [json.loads(line) for path in FILES for line in path.read_text().splitlines()]


@pytest.mark.parametrize("battle", BATTLES, ids=lambda battle: battle["id"])
def test_a_battle_has_its_known_odds(battle):
    terms = ("edition", "sea", "attacker_losses", "defender_losses", "bombard", "rounds")
    odds = battle_odds(
        battle["attacker"],
        battle["defender"],
        low_luck=battle["dice"] == "low-luck",
        **{term: battle.get(term) for term in terms},
    )
    for outcome in ("attacker_wins", "defender_wins", "both_destroyed"):
        assert getattr(odds, outcome) == pytest.approx(battle[outcome], abs=battle["tolerance"])
    assert odds.exact
    for survivors in (odds.attacker_survivors, odds.defender_survivors):
        assert sum(chance for _, chance in survivors) == pytest.approx(1, abs=1e-9)
