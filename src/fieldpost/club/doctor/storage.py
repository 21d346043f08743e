"""The data folder and the database."""

import os
import shlex
import shutil
from collections.abc import Iterator

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F

from fieldpost import proof
from fieldpost.club import schema, startup
from fieldpost.club.backups import keys
from fieldpost.club.backups.models import ClubKey
from fieldpost.club.doctor.findings import Finding, fault, good, note, warning
from fieldpost.club.folder import DataFolder

MB = 1_000_000
TOO_LITTLE = 20 * MB
LITTLE = 500 * MB


def check_folder() -> Iterator[Finding]:
    folder = settings.DATA_FOLDER
    folder.require_whole()
    place = next(path for path in (folder.path, *folder.path.parents) if path.exists())
    if not place.is_dir() or not os.access(place, os.W_OK | os.X_OK):
        yield fault(
            f"{place} is not a folder that this user can write to. Run this as the user who owns "
            "the club, or choose another folder with --data."
        )
        return
    if place != folder.path:
        yield note(f"{folder.path} does not exist yet. The first start makes it.")
    else:
        yield from _check_files(folder)
    free = shutil.disk_usage(place).free
    # An upgrade begins with a backup.
    wanted = max(LITTLE, 2 * folder.database.stat().st_size if folder.has_database else 0)
    if free >= wanted:
        yield good(f"Its disk has {free // MB:,} MB free.")
    else:
        yield (fault if free < TOO_LITTLE else warning)(
            f"Its disk has only {free // MB:,} MB free, and a full disk stops all play. Make room "
            f"for {wanted // MB:,} MB; old files in {folder.backups} and {folder.mail} can go."
        )


def _check_files(folder: DataFolder) -> Iterator[Finding]:
    files = [*folder.path.glob("*.key"), *folder.path.glob(f"{folder.database.name}*")]
    path, mode = shlex.quote(str(folder.path)), folder.path.stat().st_mode
    is_open = any(
        mode & others & 0o011 and file.stat().st_mode & others & 0o066
        for file in files
        for others in (0o070, 0o007)
    )
    if foreign := [file for file in files if not os.access(file, os.R_OK | os.W_OK)]:
        yield fault(f"This user cannot write to {foreign[0]}. Run: chown -R USER {path}")
    elif is_open:
        yield fault(
            f"Other users can read the club's keys or database, and so foresee dice. Run: "
            f"chmod -R go= {path}"
        )
    else:
        yield good(f"{folder.path} is writable, and its keys and database are private.")


def check_database() -> Iterator[Finding]:
    folder, sqlite = settings.DATA_FOLDER, connection.vendor == "sqlite"
    if sqlite and not folder.has_database:
        startup.require_database(folder)
        yield note("There is no club yet. The first start makes one, in SQLite.")
        return
    with schema.usable():
        connection.ensure_connection()
        yield good(f"{schema.where()} answers.")
        yield from _check_sqlite() if sqlite else _check_postgresql(folder)
        keys.require_tables()
        if not connection.introspection.table_names():
            yield note("It is empty. The first start makes a club in it.")
            return
        if pending := schema.pending():
            yield note(f"Migrations wait: {len(pending)}. The next start backs up, and runs them.")
        else:
            yield good("Its tables are up to date.")
        keys.check()
        folder.require_club(sqlite=sqlite)
        if keys.recorded():
            with transaction.atomic():
                ClubKey.objects.update(public=F("public"))
                transaction.set_rollback(True)
            yield good("It can be written to.")
            yield good(f"The folder has its key, {proof.public_key(settings.SIGNING_KEY)}.")


def _check_sqlite() -> Iterator[Finding]:
    if (verdict := _ask("PRAGMA quick_check(1)")) != "ok":
        yield fault(f"It is damaged ({verdict}). Restore a backup into a new folder.")


def _check_postgresql(folder: DataFolder) -> Iterator[Finding]:
    if _ask("SHOW transaction_read_only") == "on":
        yield fault("It is read-only. Name the primary server in DATABASE_URL.")
    if not _ask("SELECT has_schema_privilege(current_schema(), 'CREATE')"):
        yield fault("Its user may not make tables. Run: ALTER DATABASE name OWNER TO user")
    if "off" in (_ask("SHOW fsync"), _ask("SHOW synchronous_commit")):
        yield warning(
            "A power cut could lose orders whose dice were seen. Switch on fsync and "
            "synchronous_commit in postgresql.conf."
        )
    if folder.has_database:
        yield warning(
            f"{folder.database} is not used while DATABASE_URL is set. To move that club, back it "
            "up without the setting, and restore it with."
        )


def _ask(question: str) -> object:
    with connection.cursor() as cursor:
        cursor.execute(question)
        return cursor.fetchone()[0]
