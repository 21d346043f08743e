"""The two kinds of transaction. Each is a decorator or a `with` block, like Django's `atomic`.

SQLite runs one change at a time, whatever its kind. On PostgreSQL, a lock that the whole club
shares does the same for those that are `alone`, and lets the frequent ones run side by side.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection, transaction

from fieldpost.club.database import SECONDS_FOR_A_LOCK

CLUB_LOCK = int.from_bytes(b"the club")

_is_alone: ContextVar[bool | None] = ContextVar("is_alone", default=None)
"""Of the outermost transaction, if there is one."""


@contextmanager
def alone() -> Iterator[None]:
    """No other change runs meanwhile, in any process. So what it has read stays true."""
    yield from _transaction(is_alone=True)


@contextmanager
def alongside() -> Iterator[None]:
    """Others of this kind may be running, so it must lock each row on which it relies.

    The order is: game, member, dice book or talk, ladder, slow-play warning, ranking. A row to
    which others refer is locked with `no_key`, or their commits would wait for it.
    """
    yield from _transaction(is_alone=False)


def _transaction(*, is_alone: bool) -> Iterator[None]:
    outermost = _is_alone.get()
    if is_alone and outermost is False:
        raise RuntimeError("A transaction that runs alongside others cannot go on alone.")
    with transaction.atomic():
        if outermost is None:
            _take_the_lock(is_alone)
        before = _is_alone.set(is_alone if outermost is None else outermost)
        try:
            yield
        finally:
            _is_alone.reset(before)  # before the commit, whose callbacks have their own


def _take_the_lock(is_alone: bool) -> None:
    if connection.vendor == "postgresql":
        lock = "pg_advisory_xact_lock" if is_alone else "pg_advisory_xact_lock_shared"
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT set_config('lock_timeout', '{SECONDS_FOR_A_LOCK}s', true), "
                f"{lock}({CLUB_LOCK})"
            )
