import json
import lzma
import os
import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from fieldpost.club import startup
from fieldpost.club.environment import SETTINGS
from fieldpost.club.folder import DataFolder

KEPT = Path(__file__).parents[2] / "tests" / "compatibility"


@click.command()
@click.option("--replace", is_flag=True, help="Overwrite this version's, if it is not released.")
def main(replace: bool) -> None:
    """Add this version's club to tests/compatibility/."""
    target = KEPT / version("fieldpost")
    if target.exists() and not replace:
        raise click.ClickException(f"{target} exists, and a release's club must never change.")
    for name in SETTINGS:
        os.environ.pop(name, None)
    with TemporaryDirectory() as scratch:
        made = Path(scratch, "kept")
        _make(DataFolder(Path(scratch, "data")), made)
        shutil.rmtree(target, ignore_errors=True)
        shutil.move(made, target)
    size = sum(path.stat().st_size for path in target.rglob("*") if path.is_file())
    print(f"{target} holds {size // 1000} KB.")


def _make(folder: DataFolder, kept: Path) -> None:
    startup.open_club(folder)
    from django.db import connection

    from fieldpost.club.backups.saving import back_up
    from tools.stored_club import facts, filling

    secrets = filling.fill()
    (kept / "data").mkdir(parents=True)
    (kept / "records").mkdir()
    replays = {}
    for name, record in facts.records().items():
        (kept / "records" / name).write_text(record, encoding="utf-8")
        if name.startswith("game"):
            replays[name] = facts.replayed(kept / "records" / name)
    (kept / "club.json").write_text(json.dumps(secrets | facts.of_club(), indent=1) + "\n")
    (kept / "replays.json.xz").write_bytes(lzma.compress(json.dumps(replays).encode()))
    back_up(kept / "backup.zip")

    connection.cursor().execute("VACUUM")
    connection.close()  # which empties the write-ahead log into the file
    (kept / "data" / "club.sqlite3.xz").write_bytes(lzma.compress(folder.database.read_bytes()))
    for key in (folder.signing_key, folder.session_key):
        shutil.copy(key.path, kept / "data")


main()
