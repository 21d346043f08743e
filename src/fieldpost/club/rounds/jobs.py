"""The worker's part. It looks again under the game's lock, so that each thing happens once."""

from django.utils import timezone

from fieldpost.club.clocks.jobs import work_off
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.rounds import clock, letters, play, tending, votes
from fieldpost.club.rounds.models import Sitting


def keep_time() -> bool:
    return work_off(Sitting.objects.all(), _attend)


def _attend(number: int) -> None:
    sitting, now = tending.locked(number), timezone.now()
    if not (sitting.due_at and sitting.deadline) or sitting.due_at > now:
        return
    if sitting.paused_at:
        votes.switch(sitting, f"after {clock.LONGEST_PAUSE.days} days")
    elif sitting.deadline <= now:
        play.evaluate(sitting)
    else:
        sitting.due_at = sitting.deadline
        sitting.save()
        for desk in sitting.survivors():
            if not desk.ready:
                letters.call(sitting, desk.member, "reminder", Kind.REMINDERS)
