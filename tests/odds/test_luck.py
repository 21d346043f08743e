"""Luck, from dice that are known and from many that are not."""

from itertools import product
from math import sqrt
from random import Random
from statistics import fmean

import pytest

from fieldpost.dice.sources import KeyedDice
from fieldpost.odds.chronicle import Chronicle
from fieldpost.odds.luck import Tally, lead_percentile, unevenness
from fieldpost.odds.questions import Terms
from fieldpost.referee.editions import rules_for
from fieldpost.referee.events import Bombed, Fired, Researched, Shots
from fieldpost.referee.play import apply
from fieldpost.referee.skirmish import stage
from fieldpost.referee.standing import next_by_default
from tests.odds.battles import EDITIONS, random_battle


def tally(*volleys, **how):
    found = Tally()
    for shots in volleys:
        found.add_shots(shots, **how)
    return found


def test_the_percentile_is_that_of_every_way_the_dice_could_fall():
    ours = tally(Shots("inf", 2, 1, [1, 4], 1), Shots("arm", 1, 3, [2], 1))
    theirs = tally(Shots("inf", 2, 2, [2, 5], 1))
    leads = [
        (a <= 1) + (b <= 1) + (c <= 3) - (d <= 2) - (e <= 2)
        for a, b, c, d, e in product(range(1, 7), repeat=5)
    ]
    assert (ours.scored, ours.expected) == (2, pytest.approx(5 / 6))
    assert lead_percentile(ours, theirs) == pytest.approx(
        fmean((lead < 1) + (lead == 1) / 2 for lead in leads)
    )
    assert lead_percentile(theirs, ours) == pytest.approx(1 - lead_percentile(ours, theirs))


def test_under_low_luck_only_the_remainder_is_luck():
    some = tally(Shots("", 7, 2, [1], 4))
    assert (some.scored, some.luck, some.percentile) == pytest.approx((4, 2 / 3, 5 / 6))
    none = tally(Shots("", 4, 0, [], 2))
    assert (none.expected, none.percentile, lead_percentile(none, none)) == (2, None, None)


@pytest.mark.parametrize(("options", "expected"), [((), 8 / 3), (("lhtr",), 16 / 9)])
def test_heavy_bombers_hit_with_both_dice_or_with_the_better(options, expected):
    chronicle = Chronicle(rules_for("revised", options))
    shots = [Shots("bmb", 2, 4, [1, 5, 6, 6], 1)]
    chronicle.read(1, "UK turn 1", [Fired("Germany", 1, "attacker", "main", shots, 1)])
    assert chronicle.sides["Allies"].hits.expected == pytest.approx(expected)
    assert chronicle.sides["Allies"].faces == {1: 1, 5: 1, 6: 2}
    assert not chronicle.sides["Axis"].faces


def test_bombs_are_counted_in_pips_and_the_better_die_only_once_it_is_in_use():
    chronicle = Chronicle(rules_for("revised", ("lhtr",)))
    bombs = Bombed("Germany", "Germany", "raid", [2, 5], 7, 0)
    chronicle.read(1, "UK turn 1", [Researched("UK", "heavy-bombers", [6], True, 5), bombs])
    chronicle.read(2, "UK turn 2", [bombs])
    chronicle.read(3, "USA turn 2", [bombs])
    found = [(one.scored, round(one.expected, 3)) for one in chronicle.strikes.values()]
    assert found == [(7, 7), (5, round(161 / 36, 3)), (7, 7)]
    assert chronicle.sides["Allies"].hits.expected == 0


def test_unevenness_matches_the_tables_of_chi_squared():
    assert unevenness([10] * 6) == 1
    assert unevenness([5, 8, 9, 8, 10, 20]) == pytest.approx(0.0199, abs=1e-4)  # 13.4
    assert unevenness([29, 0, 0, 0, 0, 0]) is None


def fought(random, edition):
    attacker, defender, terms = random_battle(random, edition, most=5)
    game = stage(Terms(**terms).skirmish(attacker, defender))
    chronicle, dice = Chronicle(game.rules), KeyedDice(random.randbytes(8))
    while (game.turn.battle or game.turn.engagements) and (order := next_by_default(game)):
        game = apply(game, order, dice)
        chronicle.read(1, f"{game.mover} turn 1", game.events)
    return chronicle.battles


def test_over_random_battles_luck_averages_zero_and_percentiles_are_even():
    random = Random(4)
    battles = [one for edition in EDITIONS * 500 for one in fought(random, edition)]
    for hand in ("attacker", "defender"):
        tallies = [battle.hits[hand] for battle in battles]
        spread = sqrt(sum(one.variance for one in tallies))
        assert abs(sum(one.luck for one in tallies)) < 3 * spread
        assert sum(one.luck**2 for one in tallies) == pytest.approx(spread**2, rel=0.12)
    shares = [share for battle in battles if (share := battle.percentile) is not None]
    assert len(shares) > 1800
    for edge in (0.05, 0.2, 0.4, 0.6, 0.8, 0.95):
        assert fmean(share < edge for share in shares) == pytest.approx(edge, abs=0.04)
