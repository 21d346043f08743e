import pytest

from fieldpost.club.calculator.lanes import Lane, NotYet


@pytest.fixture
def no_odds(monkeypatch):
    """Every question is put off, which spares a test the odds' process."""

    def put_off(*_):
        raise NotYet("busy")

    monkeypatch.setattr(Lane, "ask", put_off)
