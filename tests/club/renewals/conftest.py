from contextlib import contextmanager

import pytest
from django.db import transaction

from fieldpost import atlas
from fieldpost.club.rounds import export
from tests.club.correspondence.postbox import REPLY_ADDRESS


@pytest.fixture(autouse=True)
def surroundings(settings, monkeypatch):
    settings.REPLY_ADDRESS = REPLY_ADDRESS
    monkeypatch.setattr(atlas, "draw_allied_png", lambda chart, **_: chart.caption.encode())
    yield
    export._drawn.cache_clear()


@pytest.fixture
def lost(db):
    """What is done inside is seen, and then gone, as if it had come after the backup."""

    @contextmanager
    def future():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return future
