"""Keeping track of whom each game waits for. Whoever calls holds the game's row."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from fieldpost.club.clocks.models import Wait
from fieldpost.club.games.models import Game, Player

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
    for wait in Wait.objects.filter(game=game, ended_at=None):
        if fresh.pop(wait.team, None) is None:
            _end(wait, now)
        elif (since := now if wait.team in heard else awaited[wait.team]) > wait.silent_since:
            wait.silent_since, wait.reminded_at = since, None
            wait.due_at = since + SOONEST_REMINDER
            wait.save()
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
    parts = list(Player.objects.filter(game=game))
    if game.is_over or len({part.member_id for part in parts}) < 2 or game.has_computer:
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
