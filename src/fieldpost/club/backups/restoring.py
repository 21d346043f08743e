"""Making a club out of a backup: all of it, or nothing.

The folder is marked until the end, and a marked folder is never served. In PostgreSQL one
transaction holds everything as well, so no other folder can serve half a club from there.
"""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.utils import timezone

from fieldpost import proof
from fieldpost.club import schema, transactions
from fieldpost.club.backups import archive, keys, rows
from fieldpost.club.backups.lost_time import give_time_back
from fieldpost.club.environment import SetupError
from fieldpost.club.renewals.renewing import renew_all


def restore(path: Path) -> list[str]:
    """Says what the host should know. Raises `SetupError`, and then has changed nothing."""
    folder = settings.DATA_FOLDER
    with archive.opened(path) as backup, schema.usable():
        tables = _models_for(backup, path)
        with folder.being_restored():
            try:
                with _all_or_nothing():
                    return _build(backup, tables)
            finally:
                connection.close()


def _models_for(backup: archive.Reader, path: Path) -> dict[str, rows.Model]:
    manifest = backup.manifest
    if schema.unknown(manifest.migrations):
        raise SetupError(
            f"{path} was made by a newer version of Fieldpost or of a library that it uses "
            f"(Fieldpost {manifest.made_by}). Upgrade, then restore it."
        )
    tables = schema.models_after(manifest.migrations)
    listed = {name: table.columns for name, table in manifest.tables.items()}
    if not tables or listed != {name: rows.columns(model) for name, model in tables.items()}:
        raise SetupError(f"{path} is damaged: its tables are not those of its version.")
    if proof.public_key(backup.key(archive.SIGNING_KEY)) != manifest.club_key:
        raise SetupError(f"{path} is damaged: its key is not its club's.")
    return tables


def _all_or_nothing() -> AbstractContextManager[object]:
    # SQLite cannot migrate inside a transaction, but its file goes with the folder.
    return nullcontext() if connection.vendor == "sqlite" else transactions.alone()


def _build(backup: archive.Reader, tables: dict[str, rows.Model]) -> list[str]:
    folder, manifest = settings.DATA_FOLDER, backup.manifest
    if connection.vendor == "postgresql":
        schema.lock_until_commit()
    if connection.introspection.table_names():
        raise SetupError(
            f"The database {schema.where()} is not empty. Make a new one, and name it in "
            "DATABASE_URL."
        )
    schema.create(tables.values(), manifest.migrations)
    try:
        _load(backup, tables)
    except (DataError, IntegrityError, ValidationError, ValueError) as error:
        raise SetupError(f"The backup's rows do not fit the database: {error}") from error
    settings.SIGNING_KEY = backup.key(archive.SIGNING_KEY)
    settings.SECRET_KEY = backup.key(archive.SESSION_KEY).hex()
    schema.migrate()

    lost = timezone.now() - manifest.made_at
    lines = [f"Restored the club as it was on {manifest.made_at:%Y-%m-%d at %H:%M:%S} UTC."]
    if give_time_back(lost):
        lines.append("The games' clocks go on from where they stood then.")
    lines += renew_all()

    # Only now: the club does not start without them.
    folder.session_key.write(backup.key(archive.SESSION_KEY))
    folder.signing_key.write(settings.SIGNING_KEY)
    keys.check()
    keys.record()
    return lines


@transactions.alone()
def _load(backup: archive.Reader, tables: dict[str, rows.Model]) -> None:
    for name, model in tables.items():
        rows.load(model, backup.lines(name))
        if last := backup.manifest.tables[name].last_id:
            rows.number_after(model, last)
    connection.check_constraints()
