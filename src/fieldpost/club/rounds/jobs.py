"""The worker's part. It looks again under the game's lock, so that each thing happens once."""

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.clocks.jobs import work_off
from fieldpost.club.games.models import Game
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.rounds import clock, letters, play, standing_in, tending, votes
from fieldpost.club.rounds.models import Sitting


def keep_time() -> bool:
    return work_off(Sitting.objects.all(), _attend)


def fill_empty_seats() -> bool:
    """A rated game is left to its players' vote, since the computer would make it a friendly."""
    wanting = Sitting.objects.filter(vacancies__gt=0, rated=False, game__stage=Game.Stage.RUNNING)
    for sitting in filter(standing_in.long_empty, list(wanting)):
        _fill(sitting.pk)
    return False


@transactions.alone()
def _fill(number: int) -> None:
    sitting = tending.locked(number)
    if empty := standing_in.long_empty(sitting):
        standing_in.stand_in(sitting, empty, "since nobody has come")
        play.go_on(sitting)


def _attend(number: int) -> None:
    sitting, now = tending.locked(number), timezone.now()
    if not (sitting.due_at and sitting.deadline) or sitting.due_at > now:
        return
    if sitting.paused_at:
        votes.switch(sitting, f"after {clock.LONGEST_PAUSE.days} days")
    elif now - sitting.due_at > clock.OUTAGE:
        clock.leave_last_part(sitting)
        tending.announce(sitting, "The club was down, so the round's last quarter begins now.")
        tending.publish(sitting)
        _remind(sitting)
    elif sitting.deadline <= now:
        play.evaluate(sitting)
    else:
        _remind(sitting)


def _remind(sitting: Sitting) -> None:
    sitting.due_at = sitting.deadline
    sitting.save()
    for desk in sitting.survivors():
        if not desk.ready:
            letters.call(sitting, desk.member, "reminder", Kind.REMINDERS)
