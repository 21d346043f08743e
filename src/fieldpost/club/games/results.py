"""The only code that ends a game, or changes how it ended.

Whoever calls has checked that they may, and holds the game's row (`locked`).
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club.games import live
from fieldpost.club.games.models import Game, Seat
from fieldpost.club.games.signals import results_changed


def locked(number: int) -> Game:
    return Game.objects.select_for_update().get(number=number)


def finish(game: Game, winner: str, ending: Game.Ending) -> None:
    """Give a game to a side. For a game that is over, this corrects its result."""
    _end(game, Game.Stage.FINISHED, winner, ending)


def void(game: Game, ending: Game.Ending) -> None:
    """End a game with no result."""
    _end(game, Game.Stage.VOID if game.has_started else Game.Stage.CALLED_OFF, "", ending)


@transaction.atomic
def null(games: QuerySet[Game]) -> None:
    """Make games count as never played. Those that were under way stop."""
    nulled = list(games.select_for_update().order_by("number"))
    for game in nulled:
        game.nulled = True
        if not game.is_over:
            game.stage = Game.Stage.VOID if game.has_started else Game.Stage.CALLED_OFF
            game.ending, game.ended_at = Game.Ending.RULING, timezone.now()
    Game.objects.bulk_update(nulled, ["nulled", "stage", "ending", "ended_at"])
    _announce(nulled)


def _end(game: Game, stage: Game.Stage, winner: str, ending: Game.Ending) -> None:
    game.stage, game.winner, game.ending = stage, winner, ending
    game.ended_at = game.ended_at or timezone.now()
    game.save()
    _announce([game])


def _announce(games: Sequence[Game]) -> None:
    Seat.objects.filter(game__in=games, to_move=True).update(to_move=False)
    results_changed.send(Game, games=games)
    transaction.on_commit(live.nudge)
