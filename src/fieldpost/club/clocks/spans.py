"""The arithmetic of a clock that can be stopped."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise

Span = tuple[datetime, datetime]


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap or touch made one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def gaps(start: datetime, spans: Iterable[Span]) -> list[Span]:
    """The times from `start` to the last of `spans` that none of them covers."""
    covered = merged([(start, start), *spans])
    return [(before[1], later[0]) for before, later in pairwise(covered)]


def after(start: datetime, length: timedelta, stops: Iterable[Span]) -> datetime:
    """When a clock that was started at `start` will have run for `length`."""
    due = start + length
    for stop, restart in merged(stops):
        if restart > start and max(stop, start) < due:
            due += restart - max(stop, start)
    return due


def end_of_stop(time: datetime, stops: Iterable[Span]) -> datetime | None:
    """When the clock goes on, if it is stopped at `time`."""
    return next((restart for stop, restart in merged(stops) if stop <= time < restart), None)
