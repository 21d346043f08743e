"""Every figure of a small battle or raid is what the referee gives over all possible dice."""

from collections import Counter
from random import Random

import pytest

from fieldpost.odds import raid_odds, wave_odds
from fieldpost.odds.questions import Terms
from tests.odds.battles import EDITIONS, random_army, random_battle
from tests.odds.every_roll import raid_figures, wave_figures

LOSSES = ("attacker_loss", "defender_loss")
BATTLE = ("attacker_wins", "defender_wins", "both_destroyed", "undecided", "takes")
RAID_OPTIONS = {
    "revised": ["", "lhtr"],
    "aa50": ["", "escorts-and-interceptors", "escorts-and-interceptors, best-die-bombers"],
}


def survivors_of(odds):
    return Counter(
        {
            (hand, frozenset(units.items())): chance
            for hand in ("attacker", "defender")
            for units, chance in getattr(odds, f"{hand}_survivors")
        }
    )


def as_the_odds_name_them(figures, defenders):
    """Units go by their kind alone, unless their side has several powers."""
    several, named = len({lot.power for lot in defenders}) > 1, Counter()
    for key, chance in figures.items():
        if key[0] in ("attacker", "defender"):
            by_power = several and key[0] == "defender"
            units = ((f"{power} {kind}" if by_power else kind, n) for (power, kind), n in key[1])
            key = key[0], frozenset(units)
        named[key] += chance
    return named


def differences(found, expected):
    both = {key: (found[key], expected[key]) for key in {*found, *expected}}
    return {key: pair for key, pair in both.items() if abs(pair[0] - pair[1]) > 1e-9}


def small_battle(seed, edition, most):
    random = Random(f"{edition} {seed}")
    attacker, defender, terms = random_battle(random, edition, most=most)
    waves = [attacker]
    if seed % 4 == 0:
        waves.append(random_army(random, Terms(**terms).rules(), terms["sea"], 1))
        # A later wave meets what is left of an order, where the referee would begin it afresh.
        if order := terms["defender_losses"]:
            terms["defender_losses"] = ", ".join(dict.fromkeys(order.split(", ")))
    return waves, defender, terms


def faults_of_battle(waves, defender, terms):
    skirmish = Terms(**terms).skirmish(waves[0], defender)
    fighting = [lot for lot in skirmish.defenders if skirmish.rules.units[lot.kind].fights]
    answers = wave_odds(waves, defender, **terms), wave_figures(waves, defender, **terms)
    faults = []
    for odds, figures in zip(*answers, strict=True):
        assert odds.exact
        found = survivors_of(odds)
        found.update({name: getattr(odds, name) for name in (*BATTLE, *LOSSES, "expected_rounds")})
        faults += differences(found, as_the_odds_name_them(figures, fighting)).items()
    return faults


def small_raid(seed, edition):
    random = Random(f"raid {edition} {seed}")
    terms = {"edition": edition, "low_luck": random.random() < 0.3}
    terms["options"] = random.choice(RAID_OPTIONS.get(edition, [""]))
    rules = Terms(**terms).rules()
    heavy = "heavy-bombers" in rules.technologies and random.random() < 0.4
    attacker, defender = f"{1 if heavy else random.randint(1, 2)} bmb", ["1 aa"] * (seed % 4 > 0)
    if rules.raids.escorts:
        attacker += f", {random.randint(0, 2)} ftr"
        defender.append(f"{random.randint(0, 2)} ftr")
    for hand in ("attacker", "defender"):
        held = [name for name in ("jet-fighters", "radar") if name in rules.technologies]
        held = [name for name in held if random.random() < 0.4] + ["heavy-bombers"] * heavy
        terms[f"{hand}_technology"] = ", ".join(held)
    terms["attacker_losses"] = random.choice([None, "bmb, ftr", "ftr, bmb, ftr"])
    terms |= {"value": (value := random.randint(1, 10)), "cash": random.choice([0, 4, 40, 40])}
    if rules.raids.effect == "damage":
        terms["damage"] = random.randint(0, value)
    return attacker, ", ".join(defender), terms


def faults_of_raid(attacker, defender, terms):
    odds = raid_odds(attacker, defender, **terms)
    found = survivors_of(odds)
    found.update({name: getattr(odds, name) for name in LOSSES})
    found.update({("harm", amount): chance for amount, chance in enumerate(odds.harm)})
    return differences(found, as_the_odds_name_them(raid_figures(attacker, defender, **terms), ()))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_battle_has_the_odds_of_all_its_rolls(edition, seed):
    assert not faults_of_battle(*small_battle(seed, edition, most=1 + (seed % 5 == 1)))


@pytest.mark.parametrize("edition", ["classic", "revised"])
@pytest.mark.parametrize(
    ("waves", "order"),
    [
        (["1 bb, 2 ftr"], ""),
        (["1 sub, 2 ftr"], ""),
        (["1 bb", "2 ftr"], ""),
        (["2 sub, 1 ftr"], "ftr"),
    ],
)
def test_the_default_order_turns_to_submarines_once_only_aircraft_attack(edition, waves, order):
    terms = {"edition": edition, "sea": True, "defender_losses": order}
    assert not faults_of_battle(waves, "1 trn, 2 sub, 1 ftr", terms)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_raid_has_the_odds_of_all_its_rolls(edition, seed):
    assert not faults_of_raid(*small_raid(seed, edition))
