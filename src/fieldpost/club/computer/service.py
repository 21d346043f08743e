"""The computer has a worker of its own, so that it and the mail never wait for each other.

Its queue is the games' own waits, however they came about.
"""

import logging
from contextlib import AbstractContextManager
from datetime import timedelta

from django.db import OperationalError
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from fieldpost.club.calculator.lanes import NotYet
from fieldpost.club.computer import moves, stopping
from fieldpost.club.games.models import Game, Player
from fieldpost.club.worker import Job, Worker

logger = logging.getLogger(__name__)

PACE = timedelta(seconds=0.2)
"""Between two of its steps, so that the eye can follow."""
PACE_FOR_WATCHERS = timedelta(seconds=1)


def running() -> AbstractContextManager[None]:
    return Worker([Job(move_next, every=0.1)])


def move_next() -> bool:
    """Make one move, and say whether there was one to make."""
    if not (player := _next()):
        return False
    game = player.game
    try:
        if why := stopping.why_to_stop(game):
            stopping.stop(game.number, why)
        else:
            (moves.write_round if game.is_simultaneous else moves.take_turn)(player)
    except NotYet:
        return False
    except OperationalError:
        raise  # The database is busy, which is no fault of this game's.
    except Exception:
        logger.exception("%s cannot go on in %s, which is stopped.", player, game)
        stopping.stop(game.number, "The computer found no legal order. The host's log says why.")
    return True


def _next() -> Player | None:
    """Games with people in them go first, and of those the one that has waited longest."""
    awaited, now = Player.objects.filter(waiting_since__isnull=False), timezone.now()
    if not (computers := awaited.exclude(member__level="")).exists():
        return None
    # A side spends its bid together, and the computer leaves that to a partner.
    partner = awaited.filter(game=OuterRef("game"), team=OuterRef("team"), member__level="")
    rested = Q(game__moved_at__lte=now - PACE_FOR_WATCHERS)
    due = computers.alias(has_a_person=stopping.has_a_person("game")).filter(
        ~Exists(partner),
        rested | Q(has_a_person=True, game__moved_at__lte=now - PACE),
        game__stage=Game.Stage.RUNNING,
    )
    return due.select_related("game", "member").order_by("-has_a_person", "game__moved_at").first()
