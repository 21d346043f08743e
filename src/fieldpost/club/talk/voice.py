"""What the board and games both ask of a writer."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal


class TooFast(Refusal):
    """The same would be accepted a little later."""


@dataclass(frozen=True)
class Pace:
    most: int
    things: str
    minutes: int

    def check(self, earlier: QuerySet[Any], when: str = "written_at") -> None:
        since = timezone.now() - timedelta(minutes=self.minutes)
        recent = earlier.filter(**{f"{when}__gt": since}).order_by(f"-{when}")
        oldest = recent.values_list(when, flat=True)[self.most - 1 : self.most].first()
        if oldest:
            wait = ceil((oldest - since) / timedelta(minutes=1))
            raise TooFast(
                "pace",
                f"The limit is {self.most} {self.things} in {self.minutes} minutes. "
                f"Send this again in {f'{wait} minutes' if wait > 1 else 'a minute'}.",
            )


def take_turn(member: Member) -> Member:
    """Queue behind their other requests, so that neither a double click nor a flood slips by."""
    return Member.objects.select_for_update(no_key=True).get(pk=member.pk)


def obstacle(check: Callable[..., None], *args: object) -> str:
    """Why `check` would refuse, for a page to say before anything is typed."""
    try:
        check(*args)
    except Refusal as refusal:
        return refusal.message
    return ""
