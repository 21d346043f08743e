import pytest

from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Role


@pytest.fixture
def war(db) -> Ladder:
    return Ladder.objects.get(slug="revised")


@pytest.fixture
def europe(db) -> Ladder:
    return Ladder.objects.get(slug="europe")


@pytest.fixture
def moderator(new_officer):
    return new_officer("Provost", Role.MODERATOR)


@pytest.fixture
def administrator(new_officer):
    return new_officer("Adjutant", Role.ADMINISTRATOR)


@pytest.fixture
def clock(time_machine):
    time_machine.move_to("2030-03-01 12:00 +00:00", tick=False)
    return time_machine
