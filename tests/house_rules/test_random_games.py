"""A quick sample of what `python -m tools.soak` plays by the hundred."""

from random import Random

import pytest

from fieldpost.house_rules import built_in
from fieldpost.house_rules.presets import EVERYTHING
from fieldpost.referee.editions import rules_for
from tools.random_checks import play_and_check
from tools.random_player import RandomGame
from tools.soak import compatible_set


def test_the_shipped_preset_has_every_rule_but_the_second_way_of_bidding():
    names = {rule.name for rule in built_in()}
    assert len(names) == 68
    assert names - rules_for("aa50-1941", EVERYTHING).house.keys() == {"italian-command"}


def test_random_play_under_the_shipped_preset():
    player = RandomGame("aa50-1941", EVERYTHING, seed=2)
    play_and_check(player, rounds=1)
    assert len(player.house_lines) >= 4


@pytest.mark.parametrize("seed", [0])
def test_random_play_under_a_random_set(seed):
    player = RandomGame("aa50-1942", compatible_set("aa50-1942", Random(seed)), seed)
    play_and_check(player, rounds=1)
    assert player.house_lines
