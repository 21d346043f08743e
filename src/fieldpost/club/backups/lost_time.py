"""The games' clocks stand still between a backup and its restore."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet

from fieldpost.club.clocks.models import SlowPlayWarning, Wait
from fieldpost.club.ladders import challenges
from fieldpost.club.rounds.clock import OUTAGE
from fieldpost.club.rounds.models import Sitting


def give_time_back(lost: timedelta) -> bool:
    """Nobody is late for a move that the restore took away. Says whether clocks were moved."""
    if lost <= OUTAGE:
        return False
    warnings = SlowPlayWarning.objects.filter(stage=SlowPlayWarning.Stage.OPEN)
    sittings = Sitting.objects.filter(due_at__isnull=False)
    _postpone(Wait.objects.filter(ended_at=None), lost, "silent_since", "due_at")
    _postpone(warnings, lost, "counts_from", "due_at")
    _postpone(sittings, lost, "running_since", "deadline", "paused_at", "due_at")
    _postpone(challenges.waiting(), lost, "answer_by")
    return True


def _postpone(clocks: QuerySet[Any], by: timedelta, *times: str) -> None:
    clocks.update(**{name: F(name) + by for name in times})
