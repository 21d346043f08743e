from uuid import uuid4

import pytest

from fieldpost.club.games.models import Game
from fieldpost.club.lobby import arranging


@pytest.fixture
def report_game(german, soviet):
    def start(axis=german, allies=soviet, edition="europe", options=()):
        return arranging.arrange(
            ([axis.member], [allies.member]),
            edition=edition,
            options=options,
            kind=Game.Kind.REPORTED,
            occasion="",
            occasion_link="",
        )

    return start


@pytest.fixture
def reported(report_game):
    return report_game()


@pytest.fixture
def roll(german):
    """Send the plain roller's form."""

    def send(by=german, **fields):
        form = {"dice": 2, "lines": 4, "turn": "G1", "purpose": uuid4().hex, "key": uuid4().hex}
        return by.post("/dice/roll/", form | fields)

    return send
