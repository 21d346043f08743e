from uuid import uuid4

import pytest

from fieldpost.club.games.models import Game
from fieldpost.club.lobby.arranging import arrange
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Role
from fieldpost.club.talk import posting
from fieldpost.club.talk.models import Section


@pytest.fixture
def moderator(new_member):
    browser = new_member("Warden")
    browser.member.offices.create(role=Role.MODERATOR)
    return browser


@pytest.fixture
def topic(german):
    return posting.start_topic(
        german.member, Section.STRATEGY, "Sealion", "Can London fall early?", uuid4()
    )


@pytest.fixture
def italian(new_member):
    return new_member("Folgore")


@pytest.fixture
def british(new_member):
    return new_member("Spitfire")


@pytest.fixture
def team_game(german, italian, soviet, british):
    game = arrange(
        ([german.member, italian.member], [soviet.member, british.member]),
        edition="revised",
        options=[],
        kind=Game.Kind.REPORTED,
        occasion="",
        occasion_link="",
    )
    Letter.objects.all().delete()
    return game
