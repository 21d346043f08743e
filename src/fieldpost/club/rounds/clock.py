"""A round's time. Whoever calls holds the game's row, and saves the sitting."""

from datetime import datetime, timedelta

from django.utils import timezone

from fieldpost.club.rounds.models import Sitting

LONGEST_PAUSE = timedelta(days=30)
LAST_PART = 1 / 4
"""Of a round: the reminder comes as it begins, and a pause leaves at least as much."""
OUTAGE = timedelta(minutes=10)
"""A worker that comes later than this to a reminder or a deadline shows that the club was down."""


def wind(sitting: Sitting) -> None:
    """Start a new round's time. The computer waits for a lone player as long as they like."""
    _run(sitting, timezone.now(), sitting.span)
    if sitting.game.is_practice:
        sitting.deadline = sitting.due_at = None


def pause(sitting: Sitting) -> None:
    sitting.paused_at = timezone.now()
    sitting.due_at = sitting.paused_at + LONGEST_PAUSE


def resume(sitting: Sitting) -> None:
    assert sitting.deadline, "a running game has a deadline"
    assert sitting.paused_at, "only a paused game is resumed"
    _run(sitting, timezone.now(), sitting.deadline - sitting.paused_at)


def leave_last_part(sitting: Sitting) -> None:
    """For somebody who has just sat down, or for everyone after an outage."""
    if not sitting.deadline:
        wind(sitting)
    elif not sitting.paused_at and sitting.deadline < timezone.now() + sitting.span * LAST_PART:
        sitting.deadline = sitting.due_at = timezone.now() + sitting.span * LAST_PART


def _run(sitting: Sitting, now: datetime, left: timedelta) -> None:
    last_part = sitting.span * LAST_PART
    sitting.running_since, sitting.paused_at, sitting.proposed = now, None, []
    sitting.deadline = now + max(left, last_part)
    sitting.due_at = sitting.deadline - last_part if left > last_part else sitting.deadline
