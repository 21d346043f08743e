"""The database's tables: making them, and bringing them up to date."""

import logging
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version

from django.apps import apps
from django.conf import settings
from django.core.management.sql import emit_post_migrate_signal
from django.db import Error, connection, connections, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from fieldpost.club import database
from fieldpost.club.environment import SetupError

logger = logging.getLogger(__name__)

Migration = tuple[str, str]
"""Its app, and its name."""

LOCK = int.from_bytes(b"schema")
SECONDS_BETWEEN_TRIES = 0.2


def bring_up_to_date() -> None:
    """Any number of processes may call it at once. Raises `SetupError`."""
    from fieldpost.club.backups import keys  # Models can be imported only once Django is set up.

    # Even opening a new SQLite file, two at once, can fail.
    with usable(), settings.DATA_FOLDER.locked():
        if not pending() and keys.recorded():
            keys.check()
            settings.SIGNING_KEY = settings.DATA_FOLDER.signing_key.read()
            return
        with unchanging():
            keys.check()
            keys.require_tables()
            if not connection.introspection.table_names():
                create(apps.get_models(), _known().disk_migrations)
                emit_post_migrate_signal(0, False, connection.alias)
                logger.info("Made a new club in %s.", where())
            elif pending():
                _upgrade()
            keys.record()


def _upgrade() -> None:
    from fieldpost.club.backups import saving

    folder = settings.DATA_FOLDER
    if not (done := applied()):
        raise SetupError(f"The database {where()} holds something else. Give the club its own.")
    folder.require_club(sqlite=False)
    settings.SIGNING_KEY = folder.signing_key.read()
    # An upgrade that fails and is restarted all day must not fill the disk.
    path = folder.backups / f"before-upgrade-{timezone.now():%Y-%m-%d}-{len(done)}.zip"
    try:
        with suppress(OSError):  # Writing the backup fails too, and says why.
            folder.backups.mkdir(exist_ok=True)
        saving.save(path)
    except SetupError as error:
        raise SetupError(f"{error} The database is not upgraded without it.") from error
    logger.info("Backed up to %s, before upgrading to %s.", path, version("fieldpost"))
    try:
        migrate()
    except Exception as error:
        logger.exception("A migration failed.")
        raise SetupError(
            f"The upgrade failed: {error}. The club as it was is in {path}, which the earlier "
            "version can restore."
        ) from error


def where() -> str:
    return database.describe(connection.settings_dict)


@contextmanager
def usable() -> Iterator[None]:
    """Turns a fault of the database into a `SetupError`."""
    try:
        yield
    except Error as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        advice = (
            "Check the disk and the file's owner. If the file is damaged, restore a backup."
            if connection.vendor == "sqlite"
            else "Check that PostgreSQL runs, and that DATABASE_URL's user owns this database."
        )
        raise SetupError(f"Cannot use the database {where()}: {cause}. {advice}") from error


def applied() -> set[Migration]:
    """Raises `SetupError` if this version does not know them all."""
    done = set(MigrationRecorder(connection).applied_migrations())
    if strange := unknown(done):
        raise SetupError(
            f"The database {where()} belongs to a newer version of Fieldpost: this one, "
            f"{version('fieldpost')}, does not know the migration {'.'.join(min(strange))}. "
            "Upgrade again, or restore the backup that was made before the upgrade."
        )
    return done


@cache
def _known() -> MigrationLoader:
    return MigrationLoader(None)


def unknown(migrations: Iterable[Migration]) -> set[Migration]:
    return set(migrations) - set(_known().disk_migrations)


def pending() -> set[Migration]:
    return set(_known().disk_migrations) - applied()


def models_after(migrations: Collection[Migration]) -> dict[str, type[models.Model]]:
    """By table: the models of the version that had these migrations and no others."""
    graph = _known().graph
    state = graph.make_state(sorted(migrations), at_end=True, real_apps=set())
    found = state.apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in found if m._meta.managed and not m._meta.proxy}


def create(tables: Iterable[type[models.Model]], migrations: Iterable[Migration]) -> None:
    """Replaying every migration would take most of a first start. None adds rows of its own."""
    recorder = MigrationRecorder(connection)
    with connection.schema_editor() as editor:
        editor.create_model(recorder.migration_qs.model)
        for model in tables:
            if not model._meta.auto_created:  # It comes with the model that has the relation.
                editor.create_model(model)
        recorder.migration_qs.bulk_create(
            recorder.Migration(app=app, name=name) for app, name in migrations
        )


def migrate() -> None:
    def note(action: str, migration: object = None, fake: bool | None = False) -> None:
        if action == "apply_success":
            logger.info("Applied the migration %s.", migration)
            if connection.in_atomic_block:
                # PostgreSQL alters no table whose rows still wait for their checks.
                connection.check_constraints()

    executor = MigrationExecutor(connections["default"], note)
    if executor.migration_plan(latest := executor.loader.graph.leaf_nodes()):
        executor.migrate(latest)
        emit_post_migrate_signal(0, False, connection.alias)


@contextmanager
def unchanging() -> Iterator[None]:
    """No other process migrates PostgreSQL meanwhile. SQLite has its folder's lock for that."""
    if connection.vendor == "sqlite":
        yield
        return
    _wait_for("pg_try_advisory_lock")
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # A lost connection holds no lock.
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])


def lock_until_commit() -> None:
    _wait_for("pg_try_advisory_xact_lock")


def _wait_for(function: str) -> None:
    """By trying, since the wait may be longer than the database lets one statement take."""
    with connection.cursor() as cursor:
        while True:
            cursor.execute(f"SELECT {function}(%s)", [LOCK])
            if cursor.fetchone() == (True,):
                return
            time.sleep(SECONDS_BETWEEN_TRIES)
