import json
import re
from random import Random

import pytest
from click.testing import CliRunner

from fieldpost.allied import Refusal, replay
from fieldpost.allied.cards import CARDS
from fieldpost.allied.notation.reading import read_orders
from fieldpost.allied.notation.writing import written
from fieldpost.cli import main

HEAD = "Edition: allied\nRed: capital JAP; WEU (2 A)\nBlue: capital AUS\n"
RICH_RECORD = """Edition: allied
Options: last-round-6
Board: round 5; level 4; event West Wind; bonus WEU Railroads
Red: capital JAP; WEU (4 A, 1 Mill); MTN (2 F, 1 A); stock 5; marked; hand Shield, Plague
Blue: capital CEU; CEU (1 A); facing Plague (CEU) from Red, Bird Flu
Green: eliminated
Neutral: MEA (2 A)
Deck: 2 Mole
Round 5
Red: card: Plague (Blue, CEU); A MTN-MEA; 2 A WEU-CEU
Round 6
Event: Escalation
Blue:
  card: Mole (Red)
"""
STATE = replay(f"{HEAD}Red: hand {', '.join(CARDS)}\nIna: CAR\nMary Ann: RUS").state


def read(text):
    (line,) = read_orders(STATE, "Red", text)
    return line


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  2a   weu \u2013 meu.", "2 A WEU-CEU"),
        ("- 2 x armies from West Europe to Central Europe // go", "2 A WEU-CEU"),
        ("1. A OAF -> MTN", "A EAF-MTN"),
        ("a and arg anm", "A AND-ARG-ANM"),
        ("A EEU-CEU (for mary ann)", "A EEU-CEU for Mary Ann"),
        ("2 f (a) NWA\u2192SAT", "2 F(A) NWA-SAT"),
        ("*2 Harbours in WEU", "* 2 Harbor WEU"),
        ("2 * A WEU", "* 2 A WEU"),
        ("* farmer WEU", "* N WEU"),
        ("*F JAP", "* F JAP-NWP"),
        ("x barrack WEU", "X Barracks WEU"),
        ("2 n - i weu", "2 N-I WEU"),
        ("Worker-Farmer WEU", "I-N WEU"),
        ("!2F MTN-MEA", "! 2 F MTN-MEA"),
        ("! A WEU-EEU", "! A WEU-EEU"),
        ("#2 I to Trade Center", "# 2 I to Trade Center"),
        ("#4N to the trade centre", "# 4 N to Trade Center"),
        ("trade 3 industry to BLUE", "# 3 I to Blue"),
        ("Defend MEA", "def MEA"),
        ("lose 2 mills WEU", "lose 2 Mill WEU"),
        ("Capital: weu", "capital WEU"),
        ("//Army in WEU", "// army WEU"),
        ("discard two front war", "discard: Two-Front War"),
        ("card: tactical retreat (and, retreat to bra)", "card: Tactical Retreat (AND, BRA)"),
        ("card: Mine Field (WEU and CEU)", "card: Mine Field (WEU, CEU)"),
        ("card: inner line (and-bra)", "card: Inner Line (AND-BRA)"),
        ("Card Plague on Ina, INA", "card: Plague (Ina, INA)"),
        ("card: Famine (to Mary Ann)", "card: Famine (Mary Ann)"),
        ("card: Militia (Blue)", "card: Militia (to Blue)"),
        ("card: Mole (to Blue)", "card: Mole (to Blue)"),
        ("card: Mole (Blue)", "card: Mole (Blue)"),
        ("card: Shield (Weapon Embargo)", "card: Shield (Weapon Embargo)"),
        ("card: Travelling Traders (2I for 4N)", "card: Travelling Traders (2 I)"),
        ("card: Red Worker Army (WEU, all)", "card: Red Worker Army (WEU)"),
        ("card: Year of the Arms Trader (A MTN-MEA)", "card: Year of the Arms Trader (MTN-MEA)"),
        ("card: tactical retreat (and to bra)", "card: Tactical Retreat (AND, BRA)"),
        ("card: Bermuda Triangle (Blue, sea field MTN)", "card: Bermuda Triangle (Blue, MTN)"),
        ("card: Kamikaze (MTN-CEA)", "card: Kamikaze"),
        ("card: Industry Delivery (2 I)", "card: Industry Delivery"),
        ("card: Discount Army (3 armies in WEU)", "card: Discount Army"),
        ("card: Militia (Red, WEU)", "card: Militia (WEU)"),
        ("card: Upcycling (Red)", "card: Upcycling"),
        ("card: Marines (MTN-CEU)", "card: Marines (CEU)"),
        ("card: Year of the Logistician (and-arg-anm)", "card: Year of the Logistician (AND)"),
        ("Intelligent Manoeuvre", "card: Intelligent Maneuver"),
    ],
)
def test_orders_are_read_as_people_type_them(typed, clean):
    assert written(read(typed).order) == clean


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("hello", "`2 A WEU-CEU`"),
        ("A WEU-RUS", "WEU touches CEU, CEA, MTN, NEA"),
        ("A WEU-CEUU", "Did you mean CEU?"),
        ("A WEU", "a start and an end"),
        ("0 A WEU-CEU", "1 to 999"),
        ("-1 A WEU-CEU", "no order"),
        ("card: Upcycling (Bleu)", "Did you mean Blue?"),
        ("card: Marines (WEU, CEU)", "CEU does not fit"),
        ("! F CEA-CEU", "Nothing joins CEA to CEU"),
        ("* F WEU", "`* F WEU-MTN`"),
        ("* Tank WEU", "Barracks"),
        ("X A WEU", "Only buildings"),
        ("# 2 I to Peter", "The players are Red, Blue"),
        ("# my plan", "A comment begins with `//`"),
        ("card: Militja", "Did you mean Militia?"),
        ("card: Militia (XYZ)", "no field `XYZ`"),
        ("card: Plague (Blue)", "`card: Plague (PLAYER, PROVINCE)`"),
        ("card: Inner Line (WEU)", "`card: Inner Line (PROVINCE-PROVINCE)`"),
        ("card: Travelling Traders (8 N)", "(2 I)"),
    ],
)
def test_a_rejected_line_says_what_would_work(typed, advice):
    line = read(typed)
    assert line.order is None
    assert advice in line.fault


def test_a_card_is_played_only_as_often_as_it_is_held():
    lines = read_orders(STATE, "Red", "card: Militia\ncard: Militia (to Blue)")
    assert [bool(line.fault) for line in lines] == [False, True]


@pytest.mark.parametrize(
    ("text", "kind", "line", "advice"),
    [
        ("Edition: allied", "illegal", 1, "Players:"),
        ("Edition: allied\nPlayers: A, B", "illegal", 2, "3 to 8"),
        ("Edition: allied\nPlayers: A, B, a", "illegal", 2, "twice"),
        (HEAD + "Options: last-round-0", "illegal", 4, "from 1 to 99"),
        (HEAD + "Options: low-luck", "unreadable", 4, "last-round-18"),
        (HEAD + "Blue: WEU", "illegal", 4, "already listed for Red"),
        (HEAD + "Blue: MTN (1 F, 2 A)", "illegal", 4, "a fleet of its own"),
        (HEAD + "Blue: CEU (1 F)", "illegal", 4, "cannot hold fleets"),
        (HEAD + "Blue: stock -1", "unreadable", 4, "whole number"),
        (HEAD + "Blue: facing Plague", "unreadable", 4, "Plague (PROVINCE)"),
        (HEAD + "Blue: facing Militia", "illegal", 4, "negative"),
        (HEAD + "Green: stock 1", "illegal", 4, "no province"),
        (HEAD + "Board: bonus WEU Wals", "unreadable", 4, "Walls?"),
        (HEAD + "A WEU-CEU", "unreadable", 4, "Round 5"),
        (HEAD + "Round 5\nA WEU-CEU", "unreadable", 5, "`Red:`"),
        (HEAD + "Round 5\nRed:\nBleu: A WEU-CEU", "unreadable", 6, "Blue?"),
        (HEAD + "Round 5\nRed:\nSeed: 1", "unreadable", 6, "belongs in the head"),
        (HEAD + "Round 5\nRound 7", "illegal", 5, "Round 6 comes next"),
        (HEAD + "Round 24\nRound 25", "illegal", 5, "ended"),
        (HEAD + "Draw agreed\nRed: def WEU", "illegal", 5, "ended"),
    ],
)
def test_a_faulty_record_is_refused_at_its_line(text, kind, line, advice):
    with pytest.raises(Refusal) as caught:
        replay(text)
    assert (caught.value.kind, caught.value.line) == (kind, line)
    assert advice in caught.value.message


def test_a_record_may_be_laid_out_in_other_ways():
    plain = replay(HEAD + "Level: 2\nRound 5\nRed:\n  A WEU-CEU\n  def WEU")
    listed = replay(
        "# a puzzle\r\nEDITION : Allied\r\nGame: 7\r\nClub key: 00\r\nEntropy: Red 00\r\n"
        "Players: Red, Blue\r\nPosition:\r\n- Board: round 5; level 2\r\n"
        "- red: capital Japan; weu (2 armies)  # home\r\n- Blue: capital AUS; AUS (empty)\r\n"
        "Orders:\r\n- Red: `A WEU-CEU`, `def WEU`\r\n- Blue: none\r\nSignature: 00\r\n"
        "Seal of round 5: 00\r\nLink: 00\r\n"
    )
    assert listed.state == plain.state
    assert listed.notes == ()


def referee(text, *flags):
    return CliRunner().invoke(main, ["referee", *flags, "-"], input=text)


def test_the_command_gives_the_position_and_each_outcome():
    run = referee((HEAD + "Round 24\nRed:\n3 A WEU-CEU\nnonsense").encode("utf-16"), "--json")
    answer = json.loads(run.output)
    assert (run.exit_code, answer["ok"], answer["winner"]) == (0, True, "Red")
    assert answer["spaces"]["CEU"]["armies"] == 2
    outcomes = [(order["line"], order["status"], order["actions"]) for order in answer["orders"]]
    assert outcomes == [(6, "partly done", 3), (7, "rejected", 0)]
    assert [note["line"] for note in answer["notes"]] == [7]


def test_the_command_refuses_as_for_any_edition():
    run = referee(HEAD + "Blue: WEU", "--json")
    assert run.exit_code == 1
    assert json.loads(run.output).keys() == {"ok", "kind", "line", "rule", "message", "notes"}


def test_the_command_prints_a_report_and_draws_the_map(tmp_path):
    run = referee(HEAD + "Round 5\nRed: A WEU-CEU", "--map", str(tmp_path / "map.png"))
    assert "Red takes CEU from the neutrals." in run.output
    assert "Red: CEU (1 A); JAP (empty); WEU (1 A)" in run.output
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_a_garbled_record_is_played_or_refused():
    random = Random(3)
    words = re.findall(r"\w+|\W", RICH_RECORD)
    refused = 0
    for _ in range(300):
        garbled = list(words)
        for _ in range(random.randint(1, 3)):
            garbled[random.randrange(len(words))] = random.choice([*words, "", "0", "\u00b2"])
        try:
            assert replay("".join(garbled)).position["edition"] == "allied"
        except Refusal as refusal:
            refused += bool(refusal.line)
    assert 50 < refused < 280
