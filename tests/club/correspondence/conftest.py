import pytest

from tests.club.correspondence.postbox import REPLY_ADDRESS, Postbox


@pytest.fixture(autouse=True)
def mail_comes_in(settings):
    settings.REPLY_ADDRESS = REPLY_ADDRESS


@pytest.fixture
def axis(german):
    return Postbox(german)


@pytest.fixture
def allies(soviet):
    return Postbox(soviet)


@pytest.fixture
def europe(arranged, axis, allies):
    """Begun by mail, up to Germany's first turn."""
    game = arranged(edition="europe")
    axis.send("Report in")
    allies.send("Dice: snow")
    axis.send("Done")
    allies.send("Done")
    game.refresh_from_db()
    assert game.status == "Round 1, Germany: purchases"
    axis.collect()
    return game
