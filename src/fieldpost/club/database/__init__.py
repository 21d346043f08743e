"""Which database a club uses: SQLite in its folder, or the PostgreSQL that `DATABASE_URL` names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fieldpost.club.environment import SetupError

PATIENCE = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 30_000}
"""With PostgreSQL. A line that is cut says nothing, and would hold a request for many minutes."""
SECONDS_FOR_A_LOCK = 20


def settings_for(variables: Mapping[str, str], file: Path) -> dict[str, Any]:
    """Django's. Raises `SetupError` for a bad `DATABASE_URL`."""
    url = variables.get("DATABASE_URL", "").strip()
    kept_open = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    return (_postgresql(url) if url else _sqlite(file)) | kept_open


def describe(database: Mapping[str, Any]) -> str:
    """For the host's eyes, and so without the password."""
    if "postgresql" not in database["ENGINE"]:
        return str(database["NAME"])
    port = f", port {database['PORT']}" if database["PORT"] else ""
    return f"{database['NAME']} in PostgreSQL on {database['HOST'] or 'this computer'}{port}"


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "fieldpost.club.database.sqlite",
        "NAME": file,
        "OPTIONS": {
            "timeout": SECONDS_FOR_A_LOCK,
            # Dice that a player has seen must outlast a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    # A club on SQLite need not load the driver.
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        given = conninfo_to_dict(url) if url.startswith(("postgresql://", "postgres://")) else {}
    except (ProgrammingError, UnicodeError):
        given = {}
    if not given.get("dbname"):
        # The value is not repeated, since it may hold a password.
        raise SetupError(
            "DATABASE_URL must look like postgresql://user:password@localhost:5432/fieldpost, or "
            "be unset for SQLite. In a password, write / as %2F, @ as %40 and % as %25."
        )
    names = {
        "NAME": "dbname",
        "USER": "user",
        "PASSWORD": "password",
        "HOST": "host",
        "PORT": "port",
    }
    return {
        "ENGINE": "fieldpost.club.database.postgresql",
        **{ours: given.pop(theirs, "") for ours, theirs in names.items()},
        "OPTIONS": PATIENCE | given,
    }
