"""Living through the past, so that the club's own functions date what they make."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, tzinfo
from heapq import merge
from unittest.mock import patch

from django.utils import timezone

Story = Iterator[float]
"""Before each of its scenes, it yields how many days ago that took place."""


class _Clock:
    """Stands in for `datetime` where Django asks it the time."""

    behind = timedelta()

    def now(self, tz: tzinfo | None = None) -> datetime:
        return datetime.now(tz) - self.behind

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, datetime)


def live(stories: Iterable[Story]) -> None:
    """Play all the scenes, oldest first. The whole process goes back, so it must be idle."""
    clock = _Clock()
    with patch.object(timezone, "datetime", clock):
        # On its next step, `merge` resumes the story whose date it has just given.
        for days_ago in merge(*stories, reverse=True):
            clock.behind = timedelta(days=days_ago)
