import pytest

from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Office, Role


@pytest.fixture
def war(db) -> Ladder:
    return Ladder.objects.get(slug="revised")


@pytest.fixture
def europe(db) -> Ladder:
    return Ladder.objects.get(slug="europe")


@pytest.fixture
def administrator(new_member):
    browser = new_member("Adjutant")
    Office.objects.create(member=browser.member, role=Role.ADMINISTRATOR)
    return browser
