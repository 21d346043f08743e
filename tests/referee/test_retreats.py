"""Retreats that the attacker orders beforehand, on a condition."""

import pytest

from fieldpost.referee import Refusal, events, replay
from fieldpost.referee.editions import EDITIONS
from tests.referee.sitting import AXIS, Sitting

# The defender hits once in each round, and the attacker never does.
ATTACK = """\
Edition: {edition}
Start: Germany round 2
Board: empty
Position:
  {home}: owner Germany; Germany 4 inf, 2 ftr
  {front}: owner USSR; USSR 1 inf
Dice: attacker 6; defender 1
Germany turn 2
Combat movement: 4 inf, 2 ftr from {home} to {front}
Combat: {front}: {order}
"""


def retreats_in(record):
    """The rounds that the battle lasted, and who left it for where."""
    happened = [event for _, event in replay(record).history]
    (rounds,) = (event.rounds for event in happened if isinstance(event, events.BattleEnded))
    return rounds, [(e.army, e.to) for e in happened if isinstance(e, events.Retreated)]


def attack(order, edition="revised"):
    front = {"europe": "Poland", "revised": "Balkans", "classic": "Eastern Europe"}
    return ATTACK.format(
        edition=edition, home="Germany", front=front.get(edition, "Poland"), order=order
    )


@pytest.mark.parametrize(
    ("order", "rounds"),
    [
        ("retreat with 3 units left", 3),
        ("retreat if fewer than 4 units remain", 3),
        ("retreat to Germany when 3 or fewer units are left", 3),
        ("retreat with 9 units left to Germany", 1),
        ("retreat after round 2 or with 3 units left", 2),
        ("retreat with 5 units left, or after round 3", 1),
        ("retreat after round 2 if fewer than 6 units remain", 2),
        ("retreat after round 2 with 3 units left", 3),
        ("retreat when only aircraft remain or with 4 units left", 2),
        ("retreat after round 9\nBalkans: retreat with 4 units left", 2),
    ],
)
def test_the_retreat_comes_when_its_condition_does(order, rounds):
    assert retreats_in(attack(order)) == (rounds, [({"inf": 4 - rounds, "ftr": 2}, "Germany")])


@pytest.mark.parametrize("edition", EDITIONS)
def test_aircraft_break_off_once_they_are_alone(edition):
    record = attack("retreat when only aircraft remain to Germany", edition)
    assert retreats_in(record) == (4, [({"ftr": 2}, None)])


def test_a_way_back_that_is_closed_is_skipped():
    assert retreats_in(attack("retreat with 5 units left to Norway")) == (4, [({"ftr": 2}, None)])
    with pytest.raises(Refusal, match="only to a friendly space"):
        replay(attack("retreat after round 1 to Norway"))


def test_a_landing_that_cannot_retreat_fights_on():
    record = """Edition: europe\nStart: UK round 2\nBoard: empty\nDice: attacker 6; defender 1
        Position:\nNorth Sea: UK 1 trn (2 inf)\nNorway: Germany 1 inf\nUK turn 2
        Combat movement: 2 inf from North Sea to Norway\nCombat: Norway: retreat with 1 unit left"""
    assert retreats_in(record) == (2, [])


@pytest.mark.parametrize(
    "order", ["retreat with 0 units left", "retreat if fewer than 1 unit remains"]
)
def test_a_condition_that_cannot_come_true_is_refused(order):
    with pytest.raises(Refusal, match="out of bounds"):
        replay(attack(order))


def test_at_the_table_it_needs_no_second_message():
    game = Sitting("West Russia: Germany 6 inf / Russia: USSR 6 inf")
    game.post(
        AXIS,
        "Game 1 Germany turn 2 / Combat moves: / Rusia (6 inf) / w/6 inf f/ West Russia / "
        "2) Combat / Russia: retreat with 4 units left / 3) End of turn part / Done",
    )
    assert game.table.status.startswith("Round 2, UK")
    assert game.units("West Russia") == {"Germany": {"inf": 4}}
