"""Making this process one of a club's."""

import atexit
import logging
import os
from contextlib import suppress
from importlib.metadata import version

import django
from django.db import Error, connection

from fieldpost.club import database, schema
from fieldpost.club.environment import Environment, SetupError, misspelt
from fieldpost.club.folder import DataFolder
from fieldpost.club.limits import proxies

logger = logging.getLogger(__name__)


def enter(folder: DataFolder, *, quiet: bool = False) -> None:
    """Models can be imported only after this. Processes that this one starts inherit it."""
    os.umask(0o077)
    os.environ["FIELDPOST_DATA"] = str(folder.path)
    os.environ["DJANGO_SETTINGS_MODULE"] = "fieldpost.club.settings"
    django.setup()
    for sentence in () if quiet else misspelt(os.environ):
        logger.warning("%s", sentence)


def open_club(folder: DataFolder) -> None:
    """Enter a club in order to run it: make it if it is new, and upgrade it if it is old."""
    # A bad setting is refused before anything is made.
    proxies.read(os.environ, Environment.read(os.environ).url)
    sqlite = is_on_sqlite(folder)
    if sqlite:
        require_database(folder)
    folder.prepare(sqlite=sqlite)
    enter(folder)
    if not sqlite and folder.has_database:
        logger.warning("%s is not used, since DATABASE_URL is set.", folder.database)
    schema.bring_up_to_date()
    logger.info("Fieldpost %s starts, with the database %s.", version("fieldpost"), schema.where())
    atexit.register(_close_club, folder if sqlite else None)


def _close_club(on_sqlite: DataFolder | None) -> None:
    if on_sqlite and on_sqlite.has_database:
        # The last connection to close moves the write-ahead log into the database's own file.
        with suppress(Error):
            connection.ensure_connection()
            connection.close()
    logger.info("Fieldpost has stopped.")


def is_on_sqlite(folder: DataFolder) -> bool:
    return "postgresql" not in database.settings_for(os.environ, folder.database)["ENGINE"]


def require_database(folder: DataFolder) -> None:
    """A club whose database is lost or forgotten must not quietly begin again."""
    if folder.signing_key.read() and not folder.database.exists():
        folder.require_whole()
        raise SetupError(
            f"{folder.path} has a club's key, but no {folder.database.name}. If the club is in "
            "PostgreSQL, set DATABASE_URL. If its database is lost, restore a backup into an "
            "empty folder."
        )
