"""Random battles, fought through the referee with seeded dice, go as the solvers predict."""

from math import sqrt
from random import Random

import pytest
from scipy.stats import binomtest

from fieldpost.odds import sampling, wave_odds
from fieldpost.odds.muster import muster
from fieldpost.odds.questions import Terms
from tests.odds.battles import EDITIONS, random_army, random_battle

BATTLES = 400
UNHEARD_OF = 1e-5
"""About a thousand frequencies are compared."""
OUTCOMES = ("attacker_wins", "defender_wins", "both_destroyed", "undecided", "takes")


def fought(waves, defender, terms):
    return sampling.sample_waves(*muster(waves, defender, Terms(**terms)), BATTLES)[-1]


def plausible(frequency, chance):
    return binomtest(round(frequency * BATTLES), BATTLES, min(chance, 1)).pvalue > UNHEARD_OF


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_referee_finds_the_predicted_frequencies(edition, seed):
    random = Random(f"{edition} {seed}")
    attacker, defender, terms = random_battle(random, edition)
    waves = [attacker]
    if seed % 4 == 0:
        waves.append(random_army(random, Terms(**terms).rules(), terms["sea"], 2))
    exact, sample = wave_odds(waves, defender, **terms)[-1], fought(waves, defender, terms)

    assert exact.exact
    for outcome in OUTCOMES:
        assert plausible(getattr(sample, outcome), getattr(exact, outcome)), outcome
    for side in ("attacker_survivors", "defender_survivors"):
        predicted = {frozenset(units.items()): chance for units, chance in getattr(exact, side)}
        for units, frequency in getattr(sample, side):
            assert plausible(frequency, predicted.get(frozenset(units.items()), 0)), (side, units)
    # A number of rounds spreads about as widely as its mean, or less.
    leeway = 4 * exact.expected_rounds / sqrt(BATTLES)
    assert sample.expected_rounds == pytest.approx(exact.expected_rounds, abs=leeway)
