from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from fieldpost.club.games.models import Game
from fieldpost.club.ladders import matches
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.lobby import arranging
from fieldpost.club.members.models import Role
from tests.club.clocks.helpers import work


class Time:
    def __init__(self, traveller):
        self._traveller = traveller

    def jump(self, days=0, **more):
        """With the server down."""
        self._traveller.shift(timedelta(days, **more))

    def passes(self, days=0, **more):
        """With the worker looking twice a day, and at the end."""
        halves, rest = divmod(timedelta(days, **more), timedelta(hours=12))
        for step in [*[timedelta(hours=12)] * halves, rest]:
            self._traveller.shift(step)
            work()


@pytest.fixture(autouse=True)
def time(settings):
    settings.SESSION_COOKIE_AGE = 10**8
    with time_machine.travel(datetime(2031, 3, 3, tzinfo=UTC), tick=False) as traveller:
        yield Time(traveller)


@pytest.fixture
def commander(new_officer):
    return new_officer("Marshal", Role.COMMANDER)


@pytest.fixture
def new_match(german, soviet):
    """Panzer has the Axis in the first game. Everyone reports in, unless there is a bid."""

    def begin(slug="revised", kind=Game.Kind.REPORTED, teams=((german,), (soviet,)), **terms):
        players = [[one.member for one in team] for team in teams]
        match = matches.begin(Ladder.objects.get(slug=slug), players, kind=kind, **terms)
        for game in Game.objects.filter(rated__match=match, stage="waiting", bid_for=""):
            for member in game.members():
                arranging.report_in(game.number, member)
        return match

    return begin
