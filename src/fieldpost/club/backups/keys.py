"""A database and a signing key belong together, though only with SQLite do they lie together."""

from django.conf import settings
from django.db import connection

from fieldpost import proof
from fieldpost.club import schema
from fieldpost.club.backups.models import ClubKey
from fieldpost.club.environment import SetupError


def recorded() -> str | None:
    if ClubKey._meta.db_table not in connection.introspection.table_names():
        return None
    return ClubKey.objects.values_list("public", flat=True).first()


def check() -> None:
    """Raises `SetupError` unless the folder has the key that the database's games name."""
    secret = settings.DATA_FOLDER.signing_key
    public, key = recorded(), secret.read()
    if public and not (key and proof.public_key(key) == public):
        raise SetupError(
            f"{secret.path} {'is the wrong key' if key else 'is missing'}, and the games in "
            f"{schema.where()} are signed with the key {public}. Give --data the club's own "
            "folder, or put the key back from a backup."
        )


def require_tables() -> None:
    """A club whose PostgreSQL database is lost or misnamed must not quietly begin again.

    The new one would have the same key, so its backups would replace the real club's.
    """
    folder = settings.DATA_FOLDER
    # With PostgreSQL, the key is made only after the tables.
    if connection.vendor == "sqlite" or not folder.signing_key.read():
        return
    with schema.usable():
        if not connection.introspection.table_names():
            raise SetupError(
                f"The database {schema.where()} is empty, though {folder.path} has a club's key. "
                "Check DATABASE_URL. To move that club there, or if its database is lost, restore "
                "a backup into an empty folder."
            )


def record() -> None:
    """At a club's first start, make its key if need be, and bind the database to it."""
    settings.SIGNING_KEY = settings.DATA_FOLDER.signing_key.make()
    if not recorded():
        ClubKey.objects.create(public=proof.public_key(settings.SIGNING_KEY))
