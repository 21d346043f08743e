"""Making a backup, while the club goes on."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from fieldpost import proof
from fieldpost.club import schema
from fieldpost.club.backups import archive, keys, rows
from fieldpost.club.environment import SetupError
from fieldpost.club.folder import SECRET_BYTES, DataFolder, sync_folder


def back_up(path: Path) -> archive.Manifest:
    """Raises `SetupError`, and then leaves no file, or the one that was there."""
    folder = settings.DATA_FOLDER
    folder.require_club(sqlite=connection.vendor == "sqlite")
    with schema.usable(), schema.unchanging():
        if not schema.applied():
            raise SetupError(
                f"There is no club in {schema.where()}. Check DATABASE_URL and --data."
            )
        keys.check()
        return save(path)


def save(path: Path) -> archive.Manifest:
    """Whoever calls keeps migrations from running meanwhile."""
    try:
        target = Path(os.path.realpath(path))
        _require_free(target, settings.DATA_FOLDER)
        handle, name = mkstemp(prefix=".fieldpost-", suffix=".part", dir=target.parent)
        draft = Path(name)
        try:
            with os.fdopen(handle, "w+b") as file:
                manifest = _write(file)
                file.flush()
                os.fsync(handle)
            with archive.opened(draft):
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        sync_folder(target.parent)
    except OSError as error:
        raise SetupError(f"Cannot write the backup {path}: {error.strerror}.") from error
    return manifest


def _require_free(path: Path, folder: DataFolder) -> None:
    if path.is_dir():
        raise SetupError(f"{path} is a folder. Name a file, such as {path / 'club.zip'}.")
    if path.is_relative_to(folder.static.resolve()):
        raise SetupError(f"Anyone can download what is in {folder.static}. Choose another place.")
    if str(path).startswith(str(folder.database.resolve())) or (
        path.exists() and not _may_replace(path)
    ):
        raise SetupError(
            f"{path} is in the way: only an earlier backup of this club is replaced. Choose "
            "another name."
        )


def _may_replace(path: Path) -> bool:
    ours = proof.public_key(settings.SIGNING_KEY)
    return path.is_file() and (not path.stat().st_size or archive.club_key_in(path) == ours)


def _write(file: BinaryIO) -> archive.Manifest:
    with closing(archive.Writer(file)) as writer:
        writer.add(archive.SIGNING_KEY, [f"{settings.SIGNING_KEY.hex()}\n".encode()])
        # A host who has just deleted this key, to sign everyone out, gets no old one back.
        session_key = settings.DATA_FOLDER.session_key.read() or os.urandom(SECRET_BYTES)
        writer.add(archive.SESSION_KEY, [f"{session_key.hex()}\n".encode()])
        tables = {}
        with _snapshot():
            made_at, migrations = timezone.now(), schema.applied()
            for name, model in schema.models_after(migrations).items():
                count = writer.add(archive.member_for(name), rows.dump(model))
                tables[name] = archive.Table(rows.columns(model), count, rows.last_id(model))
        manifest = archive.Manifest(
            format=archive.FORMAT,
            version=archive.VERSION,
            made_by=version("fieldpost"),
            made_at=made_at,
            club_key=proof.public_key(settings.SIGNING_KEY),
            migrations=sorted(migrations),
            tables=tables,
            checksums=writer.checksums,
        )
        writer.finish(manifest)
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read in it sees the same moment. `atomic` would make the club's writers wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
        else:
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            with suppress(DatabaseError):  # The fault that broke the connection says more.
                cursor.execute("ROLLBACK")
