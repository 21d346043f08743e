"""Plain dice read as a battle."""

import pytest

from fieldpost.battles import Plan, read_battle
from fieldpost.club.rolls.models import Roll
from fieldpost.refusal import Refusal

EXAMPLE = [[5, 2], [5, 6], [2, 1], [6, 1]]


def read(attackers, defenders, lines, *more, edition="europe", **plan):
    return read_battle(Plan(edition, attackers, defenders, **plan), lines, *more)


def dice_of(report):
    volleys = (line for line in report if line.kind == "volley")
    return [[face for throw in line.throws for face in throw.faces] for line in volleys]


def test_the_clubs_example_takes_the_territory_without_loss():
    report = read("1 arm, 1 inf", "1 inf", EXAMPLE)
    assert [(t.who, t.faces) for line in report for t in line.throws] == [
        ("1 inf at 1", [5]),
        ("1 arm at 3", [2]),
        ("1 inf at 2", [5]),
    ]
    assert report[-1].text == "The attacker takes the territory with 1 inf, 1 arm."


def test_a_miscounted_battle_is_read_again_from_the_same_dice():
    report = read("1 inf, 1 arm", "2 inf", EXAMPLE)
    assert dice_of(report) == [[5, 2], [5, 6], [2, 1], [6]]
    assert report[-1].text == "The attacker takes the territory with 1 inf, 1 arm."


def test_each_round_starts_on_fresh_lines():
    report = read("1 inf", "1 inf", [[6, 1], [5, 1], [1, 6], [4, 1]])
    assert dice_of(report) == [[6], [5], [1], [4]]


def test_above_twenty_units_a_round_takes_two_lines_for_each_side():
    lines = [[6] * 20, [5] * 20, [4] * 20, [1] * 20, [1] * 20, [3] * 20, [2] * 20, [1] * 20]
    report = read("21 inf", "1 inf", lines)
    assert dice_of(report) == [[6] * 20 + [4], [5], [1] * 20 + [2], [3]]


def test_twenty_units_take_one_line():
    assert dice_of(read("20 inf", "1 inf", [[6] * 20, [5] * 20, [1] * 20, [4] * 20]))[2] == [1] * 20


def test_an_army_that_outgrows_its_line_reads_on():
    lines = [[6, 5], [6, 1], [4, 1], [1, 1], [1, 2], [5, 1], [3, 1], [1, 1]]
    assert dice_of(read("3 inf", "1 inf", lines)) == [[6, 5, 4], [6], [1, 2, 3], [5]]


@pytest.mark.parametrize("edition", ["europe", "classic", "revised", "aa50-1941"])
def test_the_gun_has_a_roll_of_its_own(edition):
    report = read("1 arm, 2 ftr", "1 inf, 1 aa", EXAMPLE, [1, 4], edition=edition)
    assert dice_of(report) == [[1, 4], [5, 2], [5]]
    assert report[-1].text == "The attacker takes the territory with 1 arm, 1 ftr."
    with pytest.raises(Refusal, match="roll of its own"):
        read("1 arm, 2 ftr", "1 inf, 1 aa", EXAMPLE, [1], edition=edition)


def test_ships_that_bombard_take_the_first_dice():
    report = read("1 inf", "2 inf", [[4, 1], [6, 6]], bombarding="1 bb")
    assert dice_of(report)[:2] == [[4], [1]]


def test_the_lines_can_run_out():
    report = read("2 inf", "2 inf", [[1, 6], [6, 6], [6, 6]])
    assert dice_of(report) == [[1, 6], [6, 6]]
    assert "round 2, which begins with 2 inf against 1 inf" in report[-1].text


def test_a_retreat_and_an_order_of_losses_are_followed():
    report = read("1 inf, 1 arm", "1 inf", [[6, 6], [1, 1]], (), 1, attacker_losses="arm")
    assert [line.text for line in report[-3:]] == [
        "The attacker loses 1 arm.",
        "The attacker retreats with 1 inf.",
        "The defender holds with 1 inf.",
    ]


def test_anyone_reads_a_roll_on_its_page_and_nothing_is_rolled(roll, reported, client):
    roll(game=reported.number, dice=1, lines=1)
    roll(game=reported.number, forces="1 ftr against 1 inf, 1 aa", lines=20)
    gun, battle = Roll.objects.all()
    url = f"{battle.get_absolute_url()}battle/"
    assert 'value="1 inf, 1 aa"' in client.get(url).text

    armies = {"edition": "europe", "ground": "land", "attackers": "1 ftr", "defenders": "inf, aa"}
    assert "roll of its own" in client.get(url, armies).text
    assert "no other plain roll" in client.get(url, armies | {"gun_roll": 2}).text
    assert "no other plain roll" in client.get(url, armies | {"gun_roll": "9" * 30}).text
    assert "is played under" in client.get(url, armies | {"edition": "revised"}).text
    assert dice_of(client.get(url, armies | {"gun_roll": 1}).context["report"])[0] == gun.rows[0]
    assert Roll.objects.count() == 2
