"""Seeded games in which every decision is a random one of those that the referee offers."""

import pytest

from tools.random_checks import play_and_check
from tools.random_player import RandomGame

GAMES = [
    ("revised", ()),
    ("revised", ("ladder",)),
    ("revised", ("lhtr", "allies-bid-30", "axis-bid-30")),
    ("revised", ("ladder", "low-luck", "no-technology", "victory-8")),
    ("classic", ()),
    (
        "classic",
        (
            "axis-bid-24",
            "low-luck",
            "russia-restricted",
            "technology-head-start",
            "delayed-technology",
            "place-in-hostile-zones",
        ),
    ),
    ("classic", ("strict-neutrals", "no-new-factories", "total-victory")),
    ("europe", ()),
    ("europe", ("allies-bid-20", "low-luck", "rulebook-victory", "convoy-without-archangel")),
    ("aa50-1941", ("national-objectives", "escorts-and-interceptors", "allies-bid-12")),
    ("aa50-1942", ("dardanelles-closed", "best-die-bombers", "low-luck", "victory-13")),
    ("aa50-1942", ()),
]


@pytest.mark.parametrize(("edition", "options"), GAMES, ids=str)
def test_random_legal_play(edition, options):
    events = play_and_check(RandomGame(edition, options, seed=len(options)), rounds=2)
    happened = {event["event"] for event in events}
    assert {"Bought", "Moved", "Fired", "Lost", "Captured", "Placed", "Collected"} <= happened


@pytest.mark.parametrize(("edition", "options"), GAMES, ids=str)
@pytest.mark.slow
def test_random_legal_play_from_a_crowded_position(edition, options):
    events = play_and_check(
        RandomGame(edition, options, seed=len(options)), rounds=3, from_melee=True
    )
    assert sum(event["event"] == "BattleEnded" for event in events) > 5
