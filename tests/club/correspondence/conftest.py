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
def begun(arranged, axis, allies):
    def report_in_by_mail(**terms):
        game = arranged(**terms)
        axis.send("Dice: mud")
        allies.send("Dice: snow")
        return game

    return report_in_by_mail


@pytest.fixture
def europe(begun, axis, allies):
    """Begun by mail, up to Germany's first turn."""
    game = begun(edition="europe")
    axis.send("Done")
    allies.send("Done")
    game.refresh_from_db()
    assert game.status == "Round 1, Germany: purchases"
    axis.collect()
    return game
