"""Whom a game waits for, and since when. Whoever calls holds the game's row."""

from collections.abc import Collection

from django.utils import timezone

from fieldpost.club.games import letters, rows
from fieldpost.club.games.models import Game, Snapshot
from fieldpost.club.games.signals import moved
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal


def require_running(game: Game) -> None:
    if game.is_over:
        raise Refusal("game-over", f"{game} is over. {game.result}.")
    if game.stage != Game.Stage.RUNNING:
        raise Refusal("not-started", f"{game} has not started.")


def wait_for_seats(
    game: Game, names: Collection[str], mover: Member, *, afresh: bool = False
) -> None:
    """Wait for whoever holds these seats. `afresh` is for a mover who has finished a turn."""
    seats = rows.seats(game.number)
    for seat in seats:
        if seat.to_move != (seat.name in names):
            rows.store_seat(seat.pk, not seat.to_move)
    wait_for(game, {seat.member_id for seat in seats if seat.name in names}, mover, afresh=afresh)


def wait_for(game: Game, ids: Collection[int], mover: Member, *, afresh: bool = False) -> None:
    for player in rows.players(game.number):
        member, since = player.member, player.waiting_since
        if member.pk not in ids:
            if since:
                letters.withdraw_call(game, member)
            since = None
        elif not since or (afresh and member == mover):
            if member != mover:
                letters.your_move(game, member)
            since = timezone.now()
        if since != player.waiting_since:
            game.players.filter(pk=player.pk).update(waiting_since=since)


def note_move(game: Game, member: Member, *, is_minor: bool = False) -> None:
    member.note_activity()
    moved.send(Game, game=game, member=member, is_minor=is_minor)


def has_been_fought(game: Game) -> bool:
    """Whether a refereed game has seen a die in the first turn of the Axis, or since.

    Until then, a game that a player abandons is void and not a win for the other.
    """
    if not game.has_board:
        return False
    table = game.snapshots.get(chapter=Snapshot.LATEST).table
    return table.has_been_fought(row.entry for row in game.log.all())
