import pytest

from fieldpost import atlas
from fieldpost.club.lobby import arranging
from fieldpost.club.rounds import export
from fieldpost.dice.verifiable import Chain
from tests.club.correspondence.postbox import REPLY_ADDRESS
from tests.club.rounds.table import Table


@pytest.fixture(autouse=True)
def surroundings(settings, monkeypatch):
    """Mail comes in, chains are known, and a map is only its caption: a real one takes long."""
    settings.REPLY_ADDRESS = REPLY_ADDRESS
    secrets = (bytes([number]) * 32 for number in range(256))
    monkeypatch.setattr(
        arranging, "new_chain", lambda: {"secret": (s := next(secrets)), "end": Chain(s).end.hex()}
    )
    monkeypatch.setattr(atlas, "draw_allied_png", lambda chart, **_: chart.caption.encode())
    yield
    export._drawn.cache_clear()


@pytest.fixture
def red(new_member):
    return new_member("Jonny")


@pytest.fixture
def blue(new_member):
    return new_member("Iron Duchess")


@pytest.fixture
def green(new_member):
    return new_member("Malte")


@pytest.fixture
def table(red, blue, green):
    return Table(red, blue, green, rated=True)


@pytest.fixture
def under_way(table):
    """In round 1."""
    table.all_ready()
    return table
