"""The only code that ends a game, or changes how it ended. It also tells the players.

Whoever calls has checked that they may, and holds the game's row (`locked`). A `note` is public.
"""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games import letters
from fieldpost.club.games.models import Dispute, Game, Player, Seat
from fieldpost.club.games.signals import results_changed


def locked(number: int) -> Game:
    return Game.objects.select_for_update(no_key=True).get(number=number)


def finish(game: Game, winner: str, ending: Game.Ending, note: str = "") -> None:
    """Give a game to a side. For a game that is over, this corrects its result."""
    _end(game, Game.Stage.FINISHED, winner, ending, note)


def award(game: Game, team: int, ending: Game.Ending, note: str = "") -> None:
    """Give a game to a team, even one whose sides were never settled. Its bids stay sealed."""
    for number, side in enumerate(game.edition_info.sides):
        game.players.filter(team=number, side="").update(side=side)
    game.refresh_from_db()
    finish(game, game.side(team).name, ending, note)


def void(game: Game, ending: Game.Ending, note: str = "") -> None:
    """End a game with no result."""
    _end(game, _without_result(game), "", ending, note)


def call_off(game: Game, note: str) -> None:
    """Drop a lobby game that has not started. The lobby tells those who need to know."""
    game.stage, game.ending_note, game.ended_at = Game.Stage.CALLED_OFF, note, timezone.now()
    game.save()
    _announce([game])


@transactions.alone()
def null(games: QuerySet[Game], *, quietly: bool = False) -> None:
    """Make games count as never played. Those that were under way stop.

    Whoever does it `quietly` tells the players, and of their ratings too.
    """
    chosen = Game.objects.filter(pk__in=games.values("pk"), nulled=False).order_by("number")
    nulled = list(chosen.select_for_update().prefetch_related("players__member"))
    mattered = [game for game in nulled if game.counts or not game.is_over]
    for game in nulled:
        game.nulled = True
        if not game.is_over:
            game.stage = _without_result(game)
            game.ending, game.ended_at = Game.Ending.RULING, timezone.now()
    Game.objects.bulk_update(nulled, ["nulled", "stage", "ending", "ended_at"])
    _announce(nulled, quietly=quietly)
    for game in () if quietly else mattered:
        letters.game_over(game)


@transactions.alone()
def restore(games: QuerySet[Game]) -> None:
    """Let nulled results count again, quietly. A game that was stopped stays void."""
    chosen = Game.objects.filter(pk__in=games.values("pk"), nulled=True).order_by("number")
    restored = list(chosen.select_for_update().prefetch_related("players__member"))
    for game in restored:
        game.nulled = False
    Game.objects.bulk_update(restored, ["nulled"])
    _announce(restored, quietly=True)


def _without_result(game: Game) -> Game.Stage:
    return Game.Stage.VOID if game.has_started else Game.Stage.CALLED_OFF


@transactions.alongside()
def _end(game: Game, stage: Game.Stage, winner: str, ending: Game.Ending, note: str) -> None:
    corrected = game.is_over
    game.stage, game.winner, game.ending, game.ending_note = stage, winner, ending, note
    game.ended_at = game.ended_at or timezone.now()
    game.moved_at = game.ended_at
    game.save()
    _announce([game])
    letters.game_over(game, corrected=corrected)


def _announce(games: Sequence[Game], *, quietly: bool = False) -> None:
    awaited = Player.objects.filter(game__in=games, waiting_since__isnull=False)
    for player in awaited.select_related("game", "member"):
        letters.withdraw_call(player.game, player.member)
    awaited.update(waiting_since=None)
    Seat.objects.filter(game__in=games, to_move=True).update(to_move=False)
    Dispute.objects.filter(game__in=games, settled_at=None).update(settled_at=timezone.now())
    results_changed.send(Game, games=games, quietly=quietly)
