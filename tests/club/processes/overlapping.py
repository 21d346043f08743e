"""Two changes at the worst moment, each on a connection of its own. Nothing is left to timing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event
from typing import Any

from django.db import connection, transaction

from tests.club.server import PATIENCE_SECONDS, eventually


@dataclass
class Overlap:
    first: Future[Any]
    second: Future[Any]
    second_waited: bool

    @property
    def results(self) -> list[Any]:
        return [self.first.result(), self.second.result()]


def overlap(first: Callable[[], Any], second: Callable[[], Any]) -> Overlap:
    """`first` does its work, and commits only once `second` has ended or waits for a lock."""
    worked, may_commit = Event(), Event()

    def held_back() -> Any:
        with transaction.atomic():
            try:
                result = first()
            finally:
                worked.set()
            may_commit.wait(PATIENCE_SECONDS)
            return result

    with ThreadPoolExecutor(2) as threads:
        earlier = threads.submit(_on_its_own, held_back)
        worked.wait(PATIENCE_SECONDS)
        later = threads.submit(_on_its_own, second)
        try:
            eventually(lambda: later.done() or _somebody_waits(), "the second change")
            waited = not later.done()
        finally:
            may_commit.set()
    earlier.result()
    return Overlap(earlier, later, waited)


def _on_its_own(work: Callable[[], Any]) -> Any:
    try:
        return work()
    finally:
        connection.close()


def _somebody_waits() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_stat_activity "
            "WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0"
        )
        return cursor.rowcount > 0
