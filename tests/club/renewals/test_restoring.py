"""With a real server and the real commands."""

import re
import subprocess
from uuid import uuid4

import pytest

from tests.club import postgres
from tests.club.letters import text_of
from tests.club.server import FIELDPOST, Club, environment

RESEARCH = "Research: 2 dice for rockets"


def fieldpost(*arguments, env, **more):
    command = [FIELDPOST, *map(str, arguments)]
    done = subprocess.run(command, env=env, text=True, capture_output=True, check=False, **more)
    assert done.returncode == 0, done.stderr
    return done.stdout


def restored(backup, data):
    """A club that is yet to be started."""
    settings = {"DATABASE_URL": postgres.shared().new_database()} if postgres.IS_UNDER_TEST else {}
    said = fieldpost("restore", "--data", data, backup, env=environment(**settings))
    assert "new dice" in said
    return Club(data, settings=settings)


@pytest.mark.costly
def test_a_roll_that_was_seen_after_the_backup_does_not_come_again(tmp_path):
    backup = tmp_path / "backup"
    with Club(tmp_path / "lost") as club:
        player = club.sign_up("Panzer")
        game = club.open_game(player, player)
        fieldpost("backup", "--data", club.data, backup, env=club.environment)
        lost_step = player.order(game, RESEARCH)["step"]
        seen = player.http.get(f"/games/{game}/record.txt").text

    with restored(backup, tmp_path / "restored") as club:
        player = club.visitor("Panzer")
        player.sign_in()
        stale = player.post(f"/games/{game}/orders", step=lost_step, key=uuid4().hex, text="Done")
        assert stale.status_code == 409
        player.order(game, RESEARCH)
        record = player.http.get(f"/games/{game}/record.txt").text
        assert club.open_game(player, player) > game + 1000
        assert f"{club.port}/games/{game}/" in text_of(club.mail_to(player, "restored"))

    old, new = (re.search(r"Roll 1: .*link (\w+)", text)[1] for text in (seen, record))
    assert old != new
    key = re.search(r"Club key: (\w+)", seen)[1]
    said = fieldpost("verify", "-", "--key", key, env=environment(), input=record)
    assert "Renewal 1: after roll 0" in said
