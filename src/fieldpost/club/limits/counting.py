"""Counting against a limit in the database, so that it holds for every process and start."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import ceil
from threading import Lock
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from fieldpost.club.guards import TooOften
from fieldpost.club.limits.models import Tally

PERIODS = {
    "a minute": timedelta(minutes=1),
    "5 minutes": timedelta(minutes=5),
    "an hour": timedelta(hours=1),
    "a day": timedelta(days=1),
    "a week": timedelta(weeks=1),
}
BATCH = 20
MOST_UNREPORTED = 10_000


@dataclass(frozen=True)
class Limit:
    """What is refused is not counted, so a flood does not put off the end of the wait."""

    things: str
    """In the plural, as a refusal names them."""
    most: Mapping[str, int]
    """By the name of a period."""

    def take(self, who: object, count: int = 1) -> None:
        """Count, or raise `TooOften`. In a transaction, call it after taking other locks."""
        self.check(who)  # A flood is turned away without queueing for the database's lock.
        with transaction.atomic():
            now = timezone.now()
            for key, period in self._keys(who).items():
                fresh = {"ends_at": now + PERIODS[period]}
                tally, _ = Tally.objects.select_for_update().get_or_create(key=key, defaults=fresh)
                if tally.ends_at <= now:
                    tally.used, tally.ends_at = 0, fresh["ends_at"]
                if tally.used >= self.most[period]:
                    raise self._refusal(period, tally.ends_at)
                tally.used += count
                tally.save()

    def check(self, who: object) -> None:
        """Raise what `take` would, and count nothing."""
        keys = self._keys(who)
        running = Tally.objects.filter(key__in=keys, ends_at__gt=timezone.now())
        for tally in running.order_by("-ends_at"):
            if tally.used >= self.most[keys[tally.key]]:
                raise self._refusal(keys[tally.key], tally.ends_at)

    def give_back(self, who: object) -> None:
        for key in self._keys(who):
            Tally.objects.filter(key=key, used__gt=0).update(used=F("used") - 1)

    def forget(self, who: object) -> None:
        Tally.objects.filter(key__in=self._keys(who)).delete()

    def check_rows(self, made: QuerySet[Any], when: str) -> None:
        """For things that are stored with their time anyway. The caller holds their maker's row."""
        for period, most in reversed(list(self.most.items())):
            recent = made.filter(**{f"{when}__gt": timezone.now() - PERIODS[period]})
            times = recent.order_by(f"-{when}").values_list(when, flat=True)
            for oldest in times[most - 1 : most]:
                raise self._refusal(period, oldest + PERIODS[period])

    def _keys(self, who: object) -> dict[str, str]:
        def key(period: str) -> str:
            return salted_hmac(self.things, f"{period} {who!a}", algorithm="sha256").hexdigest()

        return {key(period): period for period in self.most}

    def _refusal(self, period: str, until: datetime) -> TooOften:
        seconds = max(ceil((until - timezone.now()).total_seconds()), 1)
        return TooOften(
            f"Too many {self.things}: the limit is {self.most[period]:,} in {period}. "
            f"Try again in {_in_words(seconds)}.",
            seconds,
        )


@dataclass(frozen=True)
class LooseLimit(Limit):
    """For what only reads. A process reports in batches, so ordinary use writes nothing.

    Each process may thereby let through up to a batch more than the limit.
    """

    _unreported: dict[object, tuple[datetime, int]] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def take(self, who: object, count: int = 1) -> None:
        self.check(who)
        now = timezone.now()
        with self._lock:
            since, earlier = self._unreported.pop(who, (now, 0))
            if abs(now - since) > min(PERIODS[period] for period in self.most):
                since, earlier = now, 0
            if (count := earlier + count) < BATCH:
                self._unreported[who] = since, count
                if len(self._unreported) > MOST_UNREPORTED:
                    del self._unreported[next(iter(self._unreported))]
                return
        super().take(who, count)


def clear_old_tallies() -> bool:
    """A job for the worker."""
    if (old := Tally.objects.filter(ends_at__lte=timezone.now())).exists():
        with transaction.atomic():
            # Waiting for one that is in use could deadlock with whoever is using it.
            Tally.objects.filter(pk__in=old.select_for_update(skip_locked=True)).delete()
    return False


def _in_words(seconds: int) -> str:
    unit, length = next(
        (unit, length)
        for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
        if seconds > 2 * length or length == 1
    )
    return f"{ceil(seconds / length)} {unit}s" if seconds > 1 else "a second"
