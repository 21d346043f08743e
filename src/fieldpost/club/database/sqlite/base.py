"""Django's backend, made quicker where every order passes."""

import sqlite3
from time import monotonic, sleep

from django.db.backends.sqlite3 import base

from fieldpost.club.database import SECONDS_FOR_A_LOCK

EAGER_SECONDS = 0.5
SHORT_PAUSE, LONG_PAUSE = 0.0005, 0.02


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: list[str] | None = None) -> str:
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")  # Django searches it with a regular expression.
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> sqlite3.Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        """SQLite would soon sleep for 0.1 s at a time, while others take the lock again and again.

        Writers queue at the start of a transaction, where waiting cannot deadlock.
        """
        began = monotonic()
        with self.wrap_database_errors:
            self.connection.execute("PRAGMA busy_timeout = 0")
            try:
                while not self._begin(last_try=monotonic() - began > SECONDS_FOR_A_LOCK):
                    sleep(SHORT_PAUSE if monotonic() - began < EAGER_SECONDS else LONG_PAUSE)
            finally:
                self.connection.execute(f"PRAGMA busy_timeout = {SECONDS_FOR_A_LOCK * 1000}")

    def _begin(self, *, last_try: bool) -> bool:
        try:
            self.connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if last_try or not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            return False
        return True
