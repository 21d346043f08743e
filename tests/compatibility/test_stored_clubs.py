"""Each folder here is a club as a release left it, and every later version must pass with it.

If one fails, mend the code: the folders never change. docs/formats.md says how they are made.
"""

import json
import lzma
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

from fieldpost.cli import main
from tests.club.hosting.commands import succeeds
from tests.club.server import environment
from tools.stored_club.facts import replayed

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/club.json"))
FIRST_EDITIONS = {"aa50-1941", "aa50-1942", "allied", "classic", "europe", "revised"}

every_release = pytest.mark.parametrize("kept", RELEASES, ids=lambda path: path.name)


def editions_played_in(kept, data, *flags, **settings):
    command = [sys.executable, "-m", "tests.compatibility.visit", kept, data, *flags]
    run = subprocess.run(
        command, cwd=HERE.parents[1], env=environment(**settings), capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert " ERROR " not in run.stderr
    return set(run.stdout.split())


def test_this_version_has_left_its_club():
    assert HERE / version("fieldpost") in RELEASES, "Run: python -m tools.stored_club"


@every_release
def test_its_data_folder_opens_and_every_game_plays_on(kept, tmp_path):
    data = shutil.copytree(kept / "data", tmp_path / "data")
    (data / "club.sqlite3").write_bytes(lzma.decompress((data / "club.sqlite3.xz").read_bytes()))
    assert editions_played_in(kept, data) >= FIRST_EDITIONS


@every_release
def test_its_backup_restores(kept, tmp_path):
    assert "new dice" in succeeds("restore", "--data", tmp_path, kept / "backup.zip")


@pytest.mark.slow
@every_release
def test_restored_into_postgresql_every_game_plays_on(kept, postgres, tmp_path):
    there = {"DATABASE_URL": postgres.new_database()}
    succeeds("restore", "--data", tmp_path, kept / "backup.zip", **there)
    assert editions_played_in(kept, tmp_path, "restored", **there) >= FIRST_EDITIONS


def as_far_as_known(now, then):
    """Later versions may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as_known(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as_known, now, then))
    return now


@every_release
def test_its_records_verify_and_replay_to_the_same_positions(kept):
    key = json.loads((kept / "club.json").read_text())["club_key"]
    for record in (kept / "records").iterdir():
        run = CliRunner().invoke(main, ["verify", str(record), "--key", key])
        assert run.exit_code == 0, run.output
    replays = json.loads(lzma.decompress((kept / "replays.json.xz").read_bytes()))
    assert sum(then["ok"] for then in replays.values()) >= len(FIRST_EDITIONS)
    for name, then in replays.items():
        if then["ok"]:  # A running game of Allied withholds its seed.
            assert as_far_as_known(replayed(kept / "records" / name), then) == then, name
