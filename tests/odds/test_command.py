"""`fieldpost odds`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from fieldpost.cli import main
from fieldpost.odds import battle_odds, cheapest_force, raid_odds, wave_odds

FIELDPOST = Path(sys.executable).with_name("fieldpost")
LAND = ("3 inf, 2 arm, 2 ftr", "4 inf, 1 ftr, 1 bmb")
SEA = ("2 sub, 1 ftr, 1 bb", "2 sub, 1 ac, 1 ftr")


def run(*arguments, charset="utf-8", columns=80):
    runner = CliRunner(charset=charset, env={"COLUMNS": str(columns)})
    return runner.invoke(main, ["odds", *arguments], catch_exceptions=False)


def answer(*arguments):
    result = run("--json", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def rows(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_the_real_command_prints_one_line_of_json():
    command = [FIELDPOST, "odds", "--json", "--edition", "aa50", "1 inf", "1 inf"]
    [line] = subprocess.check_output(command, timeout=200).splitlines()
    odds = json.loads(line)
    chances = [odds[name] for name in ("attacker_wins", "defender_wins", "both_destroyed")]
    assert chances == pytest.approx([4 / 16, 10 / 16, 2 / 16])
    assert odds["attacker_survivors"][0] == {"units": {"inf": 1}, "chance": pytest.approx(1 / 4)}


def test_the_real_command_refuses_without_a_traceback():
    command = [FIELDPOST, "odds", "--json", "1 bb", "1 inf"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert result.returncode == 1
    assert json.loads(result.stdout)["ok"] is False
    assert result.stderr.startswith("Error: A battleship cannot fight on land.")


@pytest.mark.parametrize(
    ("armies", "term", "value"),
    [
        (LAND, "edition", "classic"),
        (LAND, "low_luck", True),
        (LAND, "attacker_losses", "ftr, arm, inf"),
        (LAND, "defender_losses", "ftr, inf"),
        (LAND, "bombard", "2 bb"),
        (LAND, "rounds", 2),
        (LAND, "retreat_at", 3),
        (LAND, "retreat_aircraft", True),
        (LAND, "keep_land_unit", True),
        (LAND, "defender_technology", "jet-fighters"),
        (SEA, "attacker_technology", "super-submarines"),
        (SEA, "attacker_submerges", True),
        (SEA, "defender_submerges", True),
    ],
)
def test_each_option_has_its_effect(armies, term, value):
    sea, flag = armies is SEA, "--" + term.replace("_", "-")
    flags = ["--sea"] * sea + ([flag] if value is True else [flag, str(value)])
    swing = answer(*armies, *flags)["swing"]
    assert swing == battle_odds(*armies, sea=sea, **{term: value}).swing
    assert swing != pytest.approx(battle_odds(*armies, sea=sea).swing)


def test_waves_raids_and_the_cheapest_force():
    waves = answer("2 inf", "3 inf", "--then", "2 arm")["waves"]
    assert [w["takes"] for w in waves] == [w.takes for w in wave_odds(["2 inf", "2 arm"], "3 inf")]
    raid = answer("2 bmb", "1 aa", "--raid", "4", "--cash", "6")
    assert raid["harm"] == raid_odds("2 bmb", value=4, cash=6).harm
    force = answer("9 inf, 3 arm", "3 inf", "--cheapest", "80")["force"]
    assert force == cheapest_force("9 inf, 3 arm", "3 inf", 0.8).units
    assert "Not even the whole force" in run("1 inf", "9 inf", "--cheapest", "80").stdout


def test_the_readable_answer_has_a_table_and_histograms():
    shown = rows(run("1 inf", "1 inf"))
    assert {"Attacker wins 25.0%", "Swing (IPCs) -1.1", "These odds are exact."} <= set(shown)
    [lost] = [row for row in shown if row.startswith("0 75.0% █")]
    assert lost.endswith("nothing")


def test_what_is_only_very_likely_is_not_shown_as_certain():
    assert "Attacker wins >99.9%" in rows(run("8 inf", "1 inf"))


def test_a_long_histogram_is_pooled():
    assert len(rows(run("200 inf, 60 arm", "220 inf"))) < 60


@pytest.mark.parametrize("columns", [40, 60, 80, 120])
def test_a_plain_terminal_gets_plain_bars(columns):
    result = run(*LAND, charset="ascii", columns=columns)
    assert "####" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= columns


@pytest.mark.parametrize(
    "flags",
    [
        ["--rounds", "two"],
        ["--cheapest", "100"],
        ["--cash", "3"],
        ["--raid", "3", "--then", "1 inf"],
    ],
)
def test_a_wrong_call_exits_with_2(flags):
    assert run("1 bmb", "1 inf", *flags).exit_code == 2
