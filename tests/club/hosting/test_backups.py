"""`fieldpost backup` and `fieldpost restore`, on both databases."""

import errno
import json
import signal
import zipfile
from datetime import timedelta
from hashlib import sha256
from pathlib import Path

import psycopg
import pytest
from django.utils import timezone

from fieldpost.club.backups import archive, restoring, saving
from fieldpost.club.backups.lost_time import give_time_back
from fieldpost.club.environment import SetupError
from fieldpost.club.folder import DataFolder
from tests.club.hosting.commands import (
    fieldpost,
    manifest_of,
    refuses,
    refuses_to_serve,
    rows_in,
    succeeds,
)
from tests.club.rounds.table import Table

pytestmark = pytest.mark.once

STORED = Path(__file__).parents[2] / "compatibility" / "0.1.0" / "backup.zip"
# Another connection changes every game once the first table has been read, and gives up at once
# if it has to wait.
A_WRITER_MEANWHILE = """
from django.db import connection
from fieldpost.club.backups import rows
def dump(model, dump=rows.dump):
    yield from dump(model)
    rows.dump = dump
    other = connection.copy()
    with other.cursor() as cursor:
        sqlite = other.vendor == "sqlite"
        cursor.execute("PRAGMA busy_timeout = 5000" if sqlite else "SET lock_timeout = '5s'")
        cursor.execute("UPDATE games_game SET occasion = 'meanwhile'")
    other.close()
rows.dump = dump
"""
AS_IT_WAS = """
from fieldpost.club.backups import restoring
restoring.renew_all, restoring.give_time_back = list, lambda lost: False
"""
KILLED = """
import os
from fieldpost.club.backups import restoring
restoring.renew_all = lambda: os.kill(os.getpid(), %d)
"""


def repacked(backup, target, members={}, **changes):  # noqa: B006
    """A changed backup, all of whose checksums are right."""
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(target, "w") as new:
        contents = {name: old.read(name) for name in old.namelist()} | members
        manifest = json.loads(contents.pop("manifest.json")) | changes
        for name, content in contents.items():
            new.writestr(name, content)
            manifest["checksums"][name] = sha256(content).hexdigest()
        new.writestr("manifest.json", json.dumps(manifest))
        new.comment = archive.SEAL + b"0" * 64
    body = target.read_bytes()[:-64]
    target.write_bytes(body + sha256(body).hexdigest().encode())
    return target


def tables_in(url):
    with psycopg.connect(url) as database:
        return database.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'").fetchall()


@pytest.fixture
def saved(transactional_db, folder, german, tmp_path_factory):
    """A backup of this process's club."""
    saving.save(file := tmp_path_factory.mktemp("backups") / "club.zip")
    return file


def test_a_club_moves_either_way_with_every_row_while_others_write(postgres, tmp_path):
    there = {"DATABASE_URL": postgres.new_database()}
    second, third = tmp_path / "second.zip", tmp_path / "third.zip"
    succeeds("restore", "--data", tmp_path / "there", STORED, before=AS_IT_WAS, **there)
    succeeds("backup", "--data", tmp_path / "there", second, before=A_WRITER_MEANWHILE, **there)
    succeeds("restore", "--data", tmp_path / "back", second, before=AS_IT_WAS)
    succeeds("backup", "--data", tmp_path / "back", third, before=A_WRITER_MEANWHILE)

    first, *later = map(manifest_of, (STORED, second, third))
    if first["migrations"] == later[0]["migrations"]:
        assert first["checksums"] == later[0]["checksums"]
    for part in ("checksums", "tables"):
        assert later[0][part] == later[1][part]
    assert len(rows_in(third, "games_game")) == first["tables"]["games_game"]["rows"]
    assert "meanwhile" not in {game["occasion"] for game in rows_in(third, "games_game")}
    with psycopg.connect(there["DATABASE_URL"]) as database:
        assert set(database.execute("SELECT occasion FROM games_game")) == {("meanwhile",)}


@pytest.mark.slow
def test_a_club_in_postgresql_needs_both_its_database_and_its_folder(postgres, tmp_path):
    there = {"DATABASE_URL": postgres.new_database()}
    succeeds("restore", "--data", tmp_path / "club", STORED, **there)
    assert "is not empty" in refuses("restore", "--data", tmp_path / "other", STORED, **there)
    assert "signing.key is missing" in refuses_to_serve(tmp_path / "other", **there)
    assert not (tmp_path / "other" / "signing.key").exists()
    assert "set DATABASE_URL" in refuses_to_serve(tmp_path / "club")


def test_nobody_is_late_for_the_time_that_was_lost(game, german, soviet, onlooker):
    table = Table(german, soviet, onlooker)

    def clocks():
        return game.waits.get(ended_at=None).silent_since, table.game.sitting.deadline

    before, week = clocks(), timedelta(days=7)
    assert not give_time_back(timedelta(minutes=1))
    assert give_time_back(week)
    assert clocks() == tuple(time + week for time in before)


def test_no_changed_or_missing_byte_goes_unnoticed(tmp_path):
    path = tmp_path / "small.zip"
    with path.open("w+b") as file:
        writer = archive.Writer(file)
        for name in (archive.SIGNING_KEY, archive.SESSION_KEY):
            writer.add(name, [b"ab" * 32])
        head = archive.FORMAT, archive.VERSION, "0.1.0", timezone.now()
        writer.finish(archive.Manifest(*head, "", [], {}, writer.checksums))
    with archive.opened(path) as backup:
        assert backup.key(archive.SIGNING_KEY) == b"\xab" * 32
    whole = path.read_bytes()
    for place in range(len(whole)):
        flipped = bytearray(whole)
        flipped[place] ^= 1 << place % 8
        for content in (flipped, whole[:place] or whole + b"\n"):
            path.write_bytes(content)
            with pytest.raises(SetupError, match="is damaged"), archive.opened(path):
                pass


def test_a_refused_restore_changes_nothing(saved, folder, tmp_path_factory):
    later = [*manifest_of(saved)["migrations"], ["games", "9999_later"]]
    for changes, cause in [
        ({"members": {"../outside": b"x"}}, "does not hold the files"),
        ({"members": {"keys/signing.key": b"abcd"}}, "key is incomplete"),
        ({"members": {"keys/signing.key": b"ab" * 32}}, "key is not its club's"),
        ({"format": "Something else"}, "not a Fieldpost backup"),
        ({"version": 2, "tables": "in a new form"}, "newer version"),
        ({"migrations": later}, "newer version"),
        ({}, "The database .* is not empty"),
    ]:
        file = repacked(saved, tmp_path_factory.mktemp("foreign") / "club.zip", **changes)
        with pytest.raises(SetupError, match=cause):
            restoring.restore(file)
        assert list(folder.path.iterdir()) == []

    key = folder.signing_key.make()
    with pytest.raises(SetupError, match="a restore overwrites nothing"):
        restoring.restore(saved)
    assert [*folder.path.iterdir(), folder.signing_key.read()] == [folder.signing_key.path, key]


@pytest.mark.slow
def test_rows_that_do_not_fit_together_are_refused(tmp_path):
    orphans = repacked(STORED, tmp_path / "orphans.zip", {"tables/games_game.jsonl": b""})
    assert "do not fit" in refuses("restore", "--data", tmp_path / "data", orphans)
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_a_restore_that_is_killed_before_the_new_dice_leaves_no_club(saved, postgres, tmp_path):
    folder, url = DataFolder(tmp_path / "data"), postgres.new_database()
    restore = ("restore", "--data", folder.path, saved)
    assert fieldpost(*restore, before=KILLED % signal.SIGKILL).returncode == -signal.SIGKILL
    with pytest.raises(SetupError, match="has not finished"):
        folder.prepare()
    folder.restore_mark.unlink()
    with pytest.raises(SetupError, match=r"signing\.key is missing"):
        folder.prepare()
    folder.restore_mark.touch()

    # The next try clears the first away, and is stopped more gently.
    assert "Aborted" in refuses(*restore, before=KILLED % signal.SIGTERM, DATABASE_URL=url)
    assert list(folder.path.iterdir()) == tables_in(url) == []


def test_a_backup_makes_no_club(tmp_path):
    assert "no club" in refuses("backup", "--data", tmp_path / "typo", tmp_path / "club.zip")
    assert list(tmp_path.iterdir()) == []


def test_a_backup_replaces_only_an_earlier_one_when_it_is_whole(saved, folder, soviet, monkeypatch):
    folder.prepare()
    others = repacked(saved, folder.path / "others.zip", club_key="ab" * 32)
    for path in (folder.signing_key.path, folder.database, others):
        with pytest.raises(SetupError, match="in the way"):
            saving.save(path)
    with pytest.raises(SetupError, match="Anyone can download"):
        saving.save(folder.static / "club.zip")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = saved.read_bytes()
    with monkeypatch.context() as disk:
        disk.setattr(saving.os, "fsync", full)
        with pytest.raises(SetupError, match="No space left"):
            saving.save(saved)
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [earlier]

    saving.save(saved)
    assert len(rows_in(saved, "members_member")) == 2
    assert saved.stat().st_mode & 0o777 == 0o600
