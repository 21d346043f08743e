"""What the clocks make of the news from games and dice books."""

from collections.abc import Sequence
from typing import Any

from fieldpost.club.clocks import forfeits, slow_play, waits
from fieldpost.club.clocks.models import Wait
from fieldpost.club.games import results, rows
from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member
from fieldpost.club.rolls.models import Roll


def numbered(game: Game, **_: Any) -> None:
    waits.follow(game)


def moved(game: Game, member: Member, is_minor: bool = False, **_: Any) -> None:
    """Any order ends a silence. It takes more to clear a warning: a turn, or all that was asked."""
    if is_minor:
        return
    parts = game.held_players or rows.players(game.number)
    teams = {part.team for part in parts if part.member_id == member.pk}
    if game.kind == Game.Kind.REPORTED and game.moves.count() == 1:
        # Only now is it known whom the game was waiting for, and it was not the others.
        game.waits.filter(ended_at=None).exclude(team__in=teams).delete()
    awaited = waits.follow(game, teams)
    forfeits.lapse(game, teams)
    for warning in slow_play.unanswered_in(game.number):
        reported_in = not game.has_begun
        turn = game.moves.filter(member=member, made_at__gte=warning.sent_at)
        if reported_in or teams.isdisjoint(awaited) or turn.exists():
            slow_play.note_move(warning, [member])


def rolled(instance: Roll, created: bool, **_: Any) -> None:
    if not created or not instance.book.game_id:
        return
    game = results.locked(instance.book.game_id)
    # TripleA does not say who is playing, so it speaks for both sides.
    anyone = instance.source == Roll.Source.TRIPLEA
    parts = [part for part in game.players.all() if anyone or part.member_id == instance.roller_id]
    teams = {part.team for part in parts}
    waits.follow(game, teams)
    forfeits.lapse(game, teams)
    if not game.moves.exists():
        for warning in slow_play.unanswered_in(game.number):
            slow_play.note_move(warning, [part.member for part in parts])


def ended(games: Sequence[Game], **_: Any) -> None:
    Wait.objects.filter(game__in=games).delete()
    forfeits.overtake(games)
    slow_play.lapse(games)
