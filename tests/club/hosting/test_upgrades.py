"""Starting on a database that another version has left."""

import os
import subprocess
import sys

import pytest

from fieldpost.club import schema
from fieldpost.club.backups import keys
from fieldpost.club.backups.models import ClubKey
from fieldpost.club.environment import SetupError
from tests.club.hosting.commands import manifest_of, rows_in, succeeds
from tests.club.server import PATIENCE_SECONDS, environment

pytestmark = pytest.mark.once

OPENING = """
import sys
from pathlib import Path
from fieldpost.club import schema, startup
from fieldpost.club.folder import DataFolder
folder = DataFolder(Path(sys.argv[1]))
"""
START = OPENING + "startup.open_club(folder)"
# Games had no players then. A migration makes them from the seats, and then alters their tables.
AN_OLD_CLUB = f"""{OPENING}
folder.prepare()
startup.enter(folder)
graph = schema.MigrationLoader(None).graph
old = {{m for app in ("games", "members") for m in graph.forwards_plan((app, "0002_club"))}}
tables = schema.models_after(old)
schema.create(tables.values(), old)
host = tables["members_member"].objects.create(nickname="Host")
game = tables["games_game"].objects.create(edition="europe", stage="waiting")
game.seats.create(name="Germany", side="Axis", member=host)
"""


def start(program, data, **settings):
    command = [sys.executable, "-c", program, data]
    return subprocess.Popen(command, env=environment(**settings), stderr=subprocess.PIPE, text=True)


def log_of(*processes):
    log = "".join(process.communicate(timeout=5 * PATIENCE_SECONDS)[1] for process in processes)
    assert {process.returncode for process in processes} == {0}, log
    return log


@pytest.mark.slow
@pytest.mark.parametrize("in_postgresql", [False, True])
def test_processes_that_start_together_back_up_and_migrate_once(postgres, tmp_path, in_postgresql):
    there = {"DATABASE_URL": postgres.new_database() if in_postgresql else ""}
    log_of(start(AN_OLD_CLUB, tmp_path / "old", **there))
    log = log_of(*[start(START, tmp_path / "old", **there) for _ in range(2)])
    assert log.count("Backed up") == log.count("games.0003_teams_and_bids") == 1
    assert log.index("Backed up") < log.index("Applied")
    [backup] = (tmp_path / "old" / "backups").iterdir()
    assert ["games", "0003_teams_and_bids"] not in manifest_of(backup)["migrations"]

    there = {"DATABASE_URL": postgres.new_database() if in_postgresql else ""}
    succeeds("restore", "--data", tmp_path / "new", backup, **there)
    succeeds("backup", "--data", tmp_path / "new", tmp_path / "new.zip", **there)
    assert [player["side"] for player in rows_in(tmp_path / "new.zip", "games_player")] == ["Axis"]


@pytest.mark.slow
@pytest.mark.parametrize("in_postgresql", [False, True])
def test_processes_that_start_together_make_one_club(postgres, tmp_path, in_postgresql):
    url = postgres.new_database() if in_postgresql else ""
    log = log_of(*[start(START, tmp_path / "data", DATABASE_URL=url) for _ in range(2)])
    assert (log.count("Made a new club"), log.count("starts")) == (1, 2)


@pytest.fixture
def opened(transactional_db, folder):
    schema.bring_up_to_date()
    return folder


@pytest.fixture
def behind(opened, monkeypatch):
    """The database lacks a migration. Says which backups there were each time that it was run."""
    runs = []
    monkeypatch.setattr(schema, "pending", lambda: {("games", "9999_next")})
    monkeypatch.setattr(schema, "migrate", lambda: runs.append(os.listdir(opened.backups)))  # noqa: PTH208
    return runs


def test_an_upgrade_begins_with_a_backup(opened, german, behind):
    schema.bring_up_to_date()
    [[name]] = behind
    assert [row["nickname"] for row in rows_in(opened.backups / name, "members_member")] == [
        "Panzer"
    ]


def test_without_its_backup_there_is_no_upgrade(opened, behind):
    opened.backups.write_text("a file, where the folder should be")
    with pytest.raises(SetupError, match="not upgraded without it"):
        schema.bring_up_to_date()
    assert behind == []


def test_the_database_of_a_newer_version_is_refused(db, folder):
    schema.MigrationRecorder.Migration.objects.create(app="games", name="9999_next")
    with pytest.raises(SetupError, match=r"newer version.*games\.9999_next"):
        schema.bring_up_to_date()


def test_a_database_takes_no_key_but_its_own(opened):
    own = keys.recorded()
    opened.signing_key.write(bytes(32))
    with pytest.raises(SetupError, match=f"is the wrong key.*{own}"):
        schema.bring_up_to_date()
    assert ClubKey.objects.get().public == own
