"""The cheapest force is what trying every part of the force finds."""

from itertools import product
from random import Random

import pytest

from fieldpost.odds import battle_odds, cheapest_force
from fieldpost.odds.questions import Terms
from fieldpost.referee.units import army_text
from tests.odds.battles import EDITIONS
from tests.odds.plain_battles import plain_battle


def random_search(seed, edition):
    random = Random(f"cheapest {edition} {seed}")
    battle = plain_battle(random, edition, sea=seed % 2 == 1, shuffled=seed % 3 == 0)
    lots = [lot.split() for lot in battle["attacker"].split(", ")[:4]]
    force = {kind: min(int(count), 3) for count, kind in lots}
    terms = {name: battle.get(name) for name in ("edition", "sea", "attacker_losses", "rounds")}
    terms["low_luck"] = battle["dice"] == "low-luck"
    terms["keep_land_unit"] = not battle["sea"] and random.random() < 0.4
    defender = ", ".join(battle["defender"].split(", ")[-2:])
    return force, defender, random.choice([0.33, 0.61, 0.9]), terms


def least_cost(force, defender, chance, terms):
    units, costs = Terms(**terms).rules().units, []
    for counts in product(*(range(count + 1) for count in force.values())):
        if part := {kind: count for kind, count in zip(force, counts, strict=True) if count}:
            odds = battle_odds(army_text(part), defender, **terms)
            if (odds.takes if terms.get("keep_land_unit") else odds.attacker_wins) >= chance:
                costs.append(sum(units[kind].cost * count for kind, count in part.items()))
    return min(costs, default=None)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("edition", EDITIONS)
def test_no_part_of_the_force_wins_for_less(edition, seed):
    force, defender, chance, terms = random_search(seed, edition)
    found = cheapest_force(army_text(force), defender, chance, **terms)
    assert (found and found.cost) == least_cost(force, defender, chance, terms)
    if found:
        assert found.proven
        odds = battle_odds(army_text(found.units), defender, **terms)
        assert found.odds.attacker_wins == pytest.approx(odds.attacker_wins)


def test_at_sea_a_smaller_force_can_do_better():
    terms = {"edition": "classic", "sea": True, "low_luck": True}
    terms |= {"attacker_submerges": True, "defender_submerges": True}
    assert cheapest_force("2 trn, 2 bb, 2 bmb", "1 sub, 1 trn", 0.71, **terms).cost == 30


def test_an_attack_on_a_capital_is_searched_through():
    force = "30 inf, 8 art, 16 arm, 6 ftr, 2 bmb"
    assert cheapest_force(force, "30 inf, 4 arm, 2 ftr, 1 aa", edition="aa50").proven
