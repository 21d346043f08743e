"""When a tournament is looked at.

News only leaves an `Errand`, which is run as soon as the news is committed. So a tournament never
sees half of a ban, takes no lock while a result holds its game and ladder, and cannot make a move
fail. The worker runs deadlines, and whatever a crash has left behind.
"""

import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member
from fieldpost.club.tournaments import advancing
from fieldpost.club.tournaments.models import Errand, Tournament

logger = logging.getLogger(__name__)

AFTER_A_FAULT = timedelta(minutes=1)


def hear_of_games(games: Sequence[Game], **_: Any) -> None:
    _leave(Tournament.objects.filter(pairings__legs__game__in=games))


def hear_of_member(member: Member, **_: Any) -> None:
    _leave(Tournament.objects.filter(entries__member=member))


def run_next_errand() -> bool:
    """The worker's job. Says whether anything was due."""
    errand = _due().order_by("due_at").first()
    if errand:
        _run(errand.tournament_id)
    return errand is not None


def up_to_date(number: int) -> Tournament:
    """Lock a tournament, and do whatever is due in it."""
    tournament = Tournament.locked(number)
    if not _due().filter(tournament=tournament).delete()[0]:
        return tournament
    if tournament.stage in (Tournament.Stage.RUNNING, Tournament.Stage.FINISHED):
        advancing.advance(tournament)
    elif tournament.takes_entries:
        staying = [member for member in tournament.members() if member.in_good_standing]
        tournament.entries.exclude(member__in=staying).delete()
    elif tournament.stage == Tournament.Stage.OPEN:
        advancing.start(tournament)
    return tournament


def _due() -> QuerySet[Errand]:
    return Errand.objects.filter(due_at__lte=timezone.now())


def _leave(tournaments: QuerySet[Tournament]) -> None:
    if not (numbers := sorted(set(tournaments.values_list("pk", flat=True)))):
        return

    def run() -> None:
        for number in numbers:
            _run(number)

    Errand.objects.bulk_create(Errand(tournament_id=number) for number in numbers)
    transaction.on_commit(run, robust=True)


def _run(number: int) -> None:
    try:
        with transactions.alone():
            up_to_date(number)
    except Exception:
        logger.exception("Tournament %s could not go on, and will be tried again.", number)
        _due().filter(tournament=number).update(due_at=timezone.now() + AFTER_A_FAULT)
