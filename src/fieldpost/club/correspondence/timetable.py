"""When each player's next report is due. Whoever calls holds the game's row.

A part of a turn that comes by mail is passed on at once. Play in the browser comes a click at a
time, so it is gathered until it pauses, or until it needs somebody who is not at the board.
Alone with the computer, a player is written to only once they have left the game lying.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from fieldpost.club.correspondence.models import Correspondent
from fieldpost.club.database import prepared
from fieldpost.club.games.models import Game, Snapshot, Submission
from fieldpost.club.members.models import Member

PAUSE = timedelta(minutes=5)
LONGEST_GATHERING = timedelta(hours=1)
LEFT_LYING = timedelta(hours=1)


def played(game: Game, after: int, part_done: bool, by_letter: bool, **_: object) -> None:
    members = game.members()
    is_news = (part_done or by_letter) and len(members) > 1
    for member in members:
        row = correspondent(game, member, told=after)
        if is_news and by_letter and not _is_at_the_board(row):
            send_now(row)
        elif is_news or row.due_at:
            _gather(row)


def awaited(game: Game, member: Member, **_: object) -> None:
    if member.is_computer:
        return
    row = correspondent(game, member)
    Correspondent.objects.filter(pk=row.pk).update(called=True)
    if _is_at_the_board(row):
        _gather(row)
    else:
        send_now(row)


def ended(games: Sequence[Game], **_: object) -> None:
    gathering = Correspondent.objects.filter(game__in=games, due_at__isnull=False)
    gathering.update(due_at=timezone.now(), version=F("version") + 1)


def correspondent(game: Game, member: Member, told: int | None = None) -> Correspondent:
    """One who is new to a game that is under way is told of it from the entry after `told`."""
    for row in _rows(game.number, member.pk):
        row.game = game
        return row
    if game.is_simultaneous:
        return game.correspondents.create(member=member)  # Each letter tells all that counts.
    if told is None:
        latest = game.snapshots.filter(chapter=Snapshot.LATEST)
        told = latest.values_list("last_entry", flat=True).first() or 0
    return game.correspondents.create(member=member, told_step=game.step, told_entry=told)


def send_now(row: Correspondent) -> None:
    _set(row, timezone.now())


def _gather(row: Correspondent) -> None:
    now = timezone.now()
    if row.due_at and row.due_at <= now:
        _set(row, row.due_at)
    elif row.game.is_practice:
        _set(row, now + LEFT_LYING)
    else:
        _set(row, min(now + PAUSE, (row.untold_since or now) + LONGEST_GATHERING))


def _set(row: Correspondent, due_at: datetime) -> None:
    _store(row.pk, due_at, row.untold_since or timezone.now())


def _is_at_the_board(row: Correspondent) -> bool:
    if row.game.is_practice:
        return not row.receipts.filter(received_at__gt=timezone.now() - PAUSE).exists()
    return any(
        not last.by_letter and last.received_at > timezone.now() - PAUSE
        for last in _last_submission(row.game_id, row.member_id)
    )


@prepared.query
def _rows(game: int, member: int) -> QuerySet[Correspondent]:
    return Correspondent.objects.filter(game=game, member=member)


@prepared.query
def _last_submission(game: int, member: int) -> QuerySet[Submission]:
    return Submission.objects.filter(game=game, member=member).order_by("-pk")[:1]


@prepared.update
def _store(pk: int, due_at: datetime, untold_since: datetime) -> prepared.Change:
    times = {"due_at": due_at, "untold_since": untold_since}
    return Correspondent.objects.filter(pk=pk), times | {"version": F("version") + 1}
