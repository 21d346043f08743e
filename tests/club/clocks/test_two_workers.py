"""Two real servers on one database, started after a long stop."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from fieldpost.club.folder import DataFolder
from tests.club.clocks.ageing import age
from tests.club.server import Club, eventually

pytestmark = pytest.mark.slow

GAMES = 8


@pytest.fixture
def time():
    """Real servers go by the real clock."""


def test_each_reminder_is_sent_once(tmp_path):
    with Club(tmp_path / "data") as club:
        axis, allies = club.sign_up("Panzer"), club.sign_up("Katyusha")
        games = [club.open_game(axis, allies) for _ in range(GAMES)]
    for game in games:
        age(club, game, 30)
    folder, servers = DataFolder(club.data), [Club(club.data), Club(club.data)]

    def all_is_sent():
        return not club.sql(
            "SELECT id FROM clocks_wait WHERE due_at NOTNULL UNION SELECT id FROM mail_letter"
        )

    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Club.start, servers))
        eventually(all_is_sent, "the reminders")
    finally:
        for server in servers:
            server.stop()
    assert (
        sum("Subject: Reminder" in mail.read_text() for mail in folder.mail.glob("*.eml")) == GAMES
    )
    assert not any("Traceback" in server.output for server in servers)
