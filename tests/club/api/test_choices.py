"""Whatever the API offers, the referee accepts."""

from itertools import islice
from random import Random

import pytest

from fieldpost.club.api.choices import choices_in
from fieldpost.referee.live import prompts
from tests.house_rules.test_random_games import EVERYTHING
from tools.random_player import RandomGame

pytestmark = pytest.mark.once


def try_choices(edition, options, *, rounds, seed, each, steps=None):
    """Along a random game, play so many of each action on offer. Give what was met."""
    game, random, met = RandomGame(edition, options, seed), Random(seed), set()
    for step in islice(game.play(rounds), steps):
        view = step.before.view(step.seats)
        choices = choices_in(view)
        assert choices or view.faults
        met.add(type(view.prompt))
        for action in dict.fromkeys(choice.action for choice in choices):
            alike = [choice for choice in choices if choice.action == action]
            for choice in random.sample(alike, min(each, len(alike))):
                most = choice.template.replace("{n}", str(choice.most)) if choice.template else None
                for text in {choice.orders, most} - {None}:
                    assert not step.before.play(step.seats, text, game.chain).refusal, text
            met.add(action)
    return met


def test_in_a_first_round():
    met = try_choices("revised", ["axis-bid-9"], rounds=1, seed=2, each=1)
    assert met >= {"bid", "keep", "research", "buy", "fight", "answer", "place", "end"}


def test_with_every_house_rule():
    assert "house" in try_choices("aa50-1941", EVERYTHING, rounds=1, seed=2, each=2, steps=25)


@pytest.mark.slow
def test_in_longer_games():
    games = {"revised": ["axis-bid-9"], "classic": [], "europe": [], "aa50-1942": []}
    met = set()
    for edition, options in (games | {"aa50-1941": EVERYTHING}).items():
        met |= try_choices(edition, options, rounds=3, seed=1, each=4)
    assert met >= {"buy", "place", "fight", "house", prompts.LossesPrompt, prompts.ChoicePrompt}
