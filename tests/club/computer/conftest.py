from datetime import timedelta

import pytest

from fieldpost.club.computer import moves, service, thinking


@pytest.fixture(autouse=True)
def without_delay(monkeypatch):
    """It thinks in this process. The browser's test has the real worker and the odds' process."""
    monkeypatch.setattr(service, "PACE", timedelta())
    monkeypatch.setattr(service, "PACE_FOR_WATCHERS", timedelta())
    monkeypatch.setattr(moves, "ask_for", lambda _asker, _key, think, *given: think(*given))


@pytest.fixture
def mind(monkeypatch):
    """Put another player in the computer's place."""
    return lambda think: monkeypatch.setattr(thinking, "orders_in_turn", think)


@pytest.fixture
def idle(mind):
    mind(lambda *_: "Done")
