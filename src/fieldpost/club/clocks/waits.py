"""Keeping track of whom each game waits for. Whoever calls holds the game's row."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club.clocks.models import Wait
from fieldpost.club.database import prepared
from fieldpost.club.games import rows
from fieldpost.club.games.models import Game

SOONEST_REMINDER = timedelta(days=1)
"""That any ladder can set. A game has its first wait before its ladder knows of it."""
WORTH_KEEPING = timedelta(minutes=1)
"""In live play the move changes hands with every round of a battle."""


def follow(game: Game, heard: Collection[int] = ()) -> set[int]:
    """Bring a game's waits up to date, and say which teams it waits for.

    The teams in `heard` have just given a sign of life.
    """
    now, awaited = timezone.now(), _awaited(game)
    fresh = dict(awaited)
    for wait in _running(game.number):
        if fresh.pop(wait.team, None) is None:
            _end(wait, now)
        elif (since := now if wait.team in heard else awaited[wait.team]) > wait.silent_since:
            _break_silence(wait.pk, since, since + SOONEST_REMINDER)
    for team, began in fresh.items():
        since = now if team in heard else began
        Wait.objects.create(
            game=game,
            team=team,
            began_at=began,
            silent_since=since,
            due_at=since + SOONEST_REMINDER,
        )
    return set(awaited)


def _awaited(game: Game) -> dict[int, datetime]:
    parts = game.held_players or rows.players(game.number)
    members = {part.member for part in parts}
    if game.is_over or len(members) < 2 or any(member.is_computer for member in members):
        return {}
    awaited: dict[int, datetime] = {}
    for part in parts:
        if since := part.waiting_since:
            awaited[part.team] = min(since, awaited.get(part.team, since))
    if game.started_at and not awaited:
        # Played elsewhere, and nobody has said whose move it is.
        return {part.team: game.started_at for part in parts}
    return awaited


def _end(wait: Wait, now: datetime) -> None:
    if now - wait.began_at < WORTH_KEEPING:
        wait.delete()
    else:
        wait.ended_at, wait.due_at = now, None
        wait.save()


@prepared.query
def _running(game: int) -> QuerySet[Wait]:
    return Wait.objects.filter(game=game, ended_at=None)


@prepared.update
def _break_silence(pk: int, at: datetime, due_at: datetime) -> prepared.Change:
    return Wait.objects.filter(pk=pk), {"silent_since": at, "reminded_at": None, "due_at": due_at}
