"""The worker's part. Each step looks again under a lock, so that it happens once."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from django.db import OperationalError
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from fieldpost import catalogue
from fieldpost.club import transactions
from fieldpost.club.clocks import absences, waits
from fieldpost.club.clocks.countdown import Countdown
from fieldpost.club.clocks.models import SlowPlayWarning, Wait
from fieldpost.club.clocks.silence import Silence
from fieldpost.club.games import results
from fieldpost.club.games.letters import call_topic, post
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import challenges
from fieldpost.club.ladders.models import Challenge, Ladder
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Level

logger = logging.getLogger(__name__)

BATCH = 20
AFTER_A_FAULT = timedelta(hours=1)


def send_reminders() -> bool:
    return work_off(Wait.objects.all(), _remind)


def send_warnings() -> bool:
    return work_off(SlowPlayWarning.objects.all(), _advance)


def accept_overdue_challenges() -> bool:
    """All that are due, so nothing is ever left for another round."""
    _each(challenges.overdue().values_list("pk", flat=True), _accept)
    return False


def start_missing_clocks() -> bool:
    """For games that are older than the club's clocks."""
    games = Game.objects.filter(stage__in=(Game.Stage.WAITING, Game.Stage.RUNNING))
    games = games.exclude(edition__in=catalogue.SIMULTANEOUS)  # Those have deadlines.
    games = games.exclude(players__member__level__in=Level.values)
    unwatched = games.filter(~Exists(Wait.objects.filter(game=OuterRef("pk"))))
    shared = unwatched.alias(people=Count("players__member", distinct=True)).filter(people__gt=1)
    _each(shared.values_list("pk", flat=True), lambda pk: waits.follow(results.locked(pk)))
    return False


def _remind(number: int) -> None:
    row, now = Wait.objects.filter(pk=number), timezone.now()
    if not (seen := row.first()):
        return
    game = results.locked(seen.game_id)
    if not (wait := row.select_for_update().filter(due_at__lte=now).first()):
        return
    silence = Silence(game, wait)
    wait.due_at = max(silence.remind_at, silence.stopped_until or now)
    if wait.due_at <= now:
        wait.due_at, wait.reminded_at = None, now
        for member in silence.members:
            topic, context = call_topic(game, member), {"silence": silence}
            post(game, member, Kind.REMINDERS, "clocks/mail/reminder.txt", context, topic)
    wait.save()


def _advance(number: int) -> None:
    due = SlowPlayWarning.objects.filter(pk=number, due_at__lte=timezone.now())
    if warning := due.select_for_update().first():
        Countdown(warning).advance()


def _accept(number: int) -> None:
    Ladder.locked(Challenge.objects.get(pk=number).ladder_id)
    challenge, now = challenges.overdue().filter(pk=number).first(), timezone.now()
    if challenge and (due := absences.answer_due(challenge)) and due <= now:
        challenges.accept_for_silent(number)


def work_off(rows: QuerySet[Any], step: Callable[[int], None]) -> bool:
    """Take a step for some of the rows whose `due_at` has come."""
    due = rows.filter(due_at__lte=timezone.now())
    numbers = list(due.order_by("due_at").values_list("pk", flat=True)[:BATCH])
    if failed := _each(numbers, step):
        due.filter(pk__in=failed).update(due_at=timezone.now() + AFTER_A_FAULT)
    return bool(numbers)


def _each(numbers: Iterable[int], step: Callable[[int], object]) -> list[int]:
    """Give each row a transaction of its own, and say which failed."""
    failed = []
    for number in list(numbers):
        try:
            with transactions.alone():
                step(number)
        except OperationalError:
            raise  # The database is busy or away, which is no fault of this row's.
        except Exception:
            logger.exception("%s failed on row %s, and will be tried again.", step.__name__, number)
            failed.append(number)
    return failed
