"""Questions as people put them, and those that are refused."""

import subprocess
import sys
from dataclasses import replace
from math import nan

import pytest

from fieldpost.odds import (
    Refusal,
    battle_odds,
    cheapest_force,
    questions,
    raid_odds,
    sampling,
    wave_odds,
)
from fieldpost.referee.editions import rules_for


def test_one_infantry_against_one_as_worked_out_by_hand():
    odds = battle_odds("1 inf", "1 inf")
    # Of 36 rounds the attacker alone hits in 4, the defender alone in 10, and both in 2.
    assert odds.attacker_wins == odds.takes == pytest.approx(4 / 16)
    assert odds.defender_wins == pytest.approx(10 / 16)
    assert odds.both_destroyed == pytest.approx(2 / 16)
    assert odds.expected_rounds == pytest.approx(36 / 16)
    assert odds.swing == pytest.approx(3 * 6 / 16 - 3 * 12 / 16)
    assert odds.attacker_survivors.by_number == pytest.approx([12 / 16, 4 / 16])
    assert odds.defender_survivors.expected == pytest.approx({"inf": 10 / 16})
    assert (odds.exact, odds.margin) == (True, 0)


@pytest.mark.parametrize(
    "typed",
    [
        "3 Infantry and 1 tank",
        "3inf 1arm",
        "arm; inf x3",
        "three inf, a tank",
        "3 inf\n1 arm\n",
        "3 inf, 0 art, 1 arm,",
        "2 inf + 1 arm + 1 inf",
        "Germany 3 inf, 1 arm",
    ],
)
def test_an_army_is_read_as_people_type_it(typed):
    usual = battle_odds("3 inf, 1 arm", "3 inf").attacker_wins
    assert battle_odds(typed, "3 inf").attacker_wins == pytest.approx(usual)


@pytest.mark.parametrize("typed", ["arm inf", "tank > infantry", "arm,art,cru,inf", "Tanks"])
def test_so_is_an_order_of_losses(typed):
    def wins(order):
        return battle_odds("3 inf, 2 arm", "3 inf", "classic", attacker_losses=order).attacker_wins

    assert wins(typed) == wins("arm, inf") < wins(None)


@pytest.mark.parametrize("nobody", ["", "nothing", "0 inf", "1 aa, 1 ic"])
def test_an_empty_territory_falls_without_a_round(nobody):
    odds = battle_odds("1 inf", nobody)
    assert (odds.takes, odds.expected_rounds, odds.swing) == (1, 0, 0)


def test_a_later_wave_may_be_the_first_to_name_its_power():
    assert wave_odds(["1 inf", "Japan 1 inf"], "1 inf")[1].takes == pytest.approx(17 / 32)


def test_an_allys_fighter_on_an_attacking_carrier_is_cargo():
    laden, empty = (
        battle_odds(f"Germany 1 ac{c}", "1 sub", sea=True) for c in (" (Japan 1 ftr)", "")
    )
    assert laden.attacker_wins == empty.attacker_wins
    assert laden.attacker_loss == pytest.approx(empty.attacker_loss * 26 / 16)


REFUSED = [
    (lambda: battle_odds("3 dragons", "1 inf"), "no unit `dragons`"),
    (lambda: battle_odds("1 art", "1 inf", "classic"), "Classic has no art"),
    (lambda: battle_odds("1 bb", "1 inf"), "cannot fight on land"),
    (lambda: battle_odds("1 inf", "1 sub"), "cannot fight on land"),
    (lambda: battle_odds("1 inf", "1 bb", sea=True), "No infantry fights at sea"),
    (lambda: battle_odds("1 inf, 1 aa", "1 inf"), "cannot attack"),
    (lambda: battle_odds("", "1 inf"), "Name the attacking units"),
    (lambda: battle_odds("0 inf", "1 inf"), "Name the attacking units"),
    (lambda: battle_odds("-3 inf", "1 inf"), "not a count and a unit"),
    (lambda: battle_odds("1.5 inf", "1 inf"), "not a count and a unit"),
    (lambda: battle_odds("5000 inf", "1 inf"), "`5000`"),
    (lambda: battle_odds("1 inf", "999 inf, 999 arm"), "units a side on land, not 1,998"),
    (lambda: battle_odds("999 sub", "1 sub", sea=True), "units a side at sea, not 999"),
    (lambda: battle_odds("1 sub", "99 ac (2 ftr)", sea=True), "at sea, not 297"),
    (lambda: battle_odds("400 ftr", "1 inf, 1 aa"), "against a gun"),
    (lambda: battle_odds("x" * 10**7, "1 inf"), "characters"),
    (lambda: battle_odds("1 inf", "1 inf", "x" * 10**6), "no edition"),
    (lambda: battle_odds("1 inf", "1 inf", options="nope"), "no option `nope`"),
    (lambda: battle_odds("1 inf", "1 inf", attacker_losses="dragon"), "no unit `dragon`"),
    (lambda: battle_odds("1 inf", "1 inf", rounds=0), "rounds is a whole number"),
    (lambda: battle_odds("1 inf", "1 inf", rounds=1.5), "rounds is a whole number"),
    (lambda: battle_odds("1 inf", "1 inf", rounds=nan), "rounds is a whole number"),
    (lambda: battle_odds("1 inf", "1 inf", retreat_at=-1), "retreat at is a whole number"),
    (lambda: battle_odds("1 inf", "1 inf", bombard="1 des"), "only bb can bombard"),
    (lambda: battle_odds("1 ftr", "1 inf", bombard="1 bb"), "land units go ashore"),
    (lambda: battle_odds("1 inf", "1 inf", bombard="999 bb"), "bombarding ships"),
    (lambda: battle_odds("1 sub", "1 trn (3 arm)", sea=True), "can carry that"),
    (lambda: battle_odds("UK 1 sub", "Japan 1 trn (USA 1 inf)", sea=True), "its enemy USA"),
    (lambda: battle_odds(None, "1 inf"), "not NoneType"),
    (lambda: battle_odds("1 inf", "1 inf", rounds=10**5000), "1,000, not that"),
    (lambda: battle_odds("1 inf", "1 inf", attacker_losses="inf, " * 300 + "inf"), "at most 200"),
    (lambda: battle_odds("1 sub", "1 bb damaged", "classic", sea=True), "none is damaged"),
    (lambda: battle_odds("UK 1 inf, USA 1 inf", "1 inf"), "one power attacks"),
    (lambda: battle_odds("UK 1 inf", "USA 1 inf"), "attacker's side"),
    (lambda: battle_odds("1 inf", "1 inf", attacker_technology="lasers"), "no technology"),
    (lambda: wave_odds([], "1 inf"), "number of waves"),
    (lambda: wave_odds(["1 inf"] * 50, "1 inf"), "number of waves"),
    (lambda: wave_odds(["1 inf", "1 bb"], "1 inf"), "cannot fight on land"),
    (lambda: cheapest_force("5 inf", "1 inf", 90), "between 0 and 1"),
    (lambda: cheapest_force("5 inf", "1 inf", nan), "between 0 and 1"),
    (lambda: raid_odds("1 inf", value=3), "needs a bomber"),
    (lambda: raid_odds("1 bmb, 1 ftr", value=3), "only bombers raid"),
    (lambda: raid_odds("999 bmb", value=3), "raiders, not 999"),
    (lambda: raid_odds("1 bmb", value=-1), "value is a whole number"),
    (lambda: raid_odds("1 bmb", value=3, damage=2), "no factory damage"),
    (lambda: raid_odds("1 bmb", value=3, damage=7, edition="aa50"), "from 0 to 6"),
]


@pytest.mark.parametrize(("ask", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_refusal_names_its_cause(ask, cause):
    with pytest.raises(Refusal) as refused:
        ask()
    assert cause in refused.value.message
    assert len(refused.value.message) < 400


def test_no_refusal_waits_for_numba():
    code = """
import sys, pytest
from tests.odds.test_asking import REFUSED, Refusal
for ask, _ in REFUSED:
    pytest.raises(Refusal, ask)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


@pytest.fixture
def play_by(monkeypatch):
    """Have every question answered under Revised with some rules changed."""
    monkeypatch.setattr(sampling, "MOST", 400)

    def change(**rules):
        changed = replace(rules_for("revised"), **rules)
        monkeypatch.setattr(questions, "rules_for", lambda *_: changed)

    return change


def with_infantry(**traits):
    units = rules_for("revised").units
    return {**units, "inf": replace(units["inf"], **traits)}


def test_unit_values_are_the_referees(play_by):
    play_by(units=with_infantry(attack=3, defence=3, cost=30))
    odds = battle_odds("1 inf", "1 inf")
    assert odds.exact
    assert odds.attacker_wins == pytest.approx(1 / 3)
    assert odds.attacker_loss == pytest.approx(20)


def test_a_step_that_no_solver_knows_is_sampled(play_by):
    def nightfall(game, battle):
        battle.over = True

    play_by(battle_steps={**rules_for("revised").battle_steps, "nightfall": nightfall})
    odds = battle_odds("1 inf", "1 inf")
    assert (odds.exact, odds.samples, odds.expected_rounds) == (False, 400, 1)
    assert odds.margin == pytest.approx(0.049)
    assert odds.undecided == pytest.approx(20 / 36, abs=2 * odds.margin)
    assert not any(wave.exact for wave in wave_odds(["1 inf", "1 arm"], "1 inf"))
    with pytest.raises(Refusal, match="sampled"):
        cheapest_force("5 inf", "1 inf")


def test_so_is_a_unit_that_no_solver_knows(play_by):
    play_by(units=with_infantry(hits=2))
    odds = battle_odds("1 arm", "1 inf")
    assert not odds.exact
    # The tank must hit twice, and survive both the rounds that it takes.
    assert odds.attacker_wins == pytest.approx(1 / 4, abs=2 * odds.margin)
