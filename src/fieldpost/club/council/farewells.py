"""What becomes of the unfinished games of someone who leaves or is dismissed."""

from django.db import models
from django.db.models import QuerySet

from fieldpost.club.games import results, teams
from fieldpost.club.games.models import Game, Player
from fieldpost.club.lobby import arranging
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member
from fieldpost.club.rounds import replacing


class Fate(models.TextChoices):
    DROPPED = "dropped", "Dropped, with no result"
    LOST = "lost", "Lost"
    HANDED_OVER = "handed over", "Partners play on"
    REPLACED = "replaced", "The others play on"


def unfinished(member: Member) -> QuerySet[Game]:
    games = Game.objects.filter(pk__in=member.plays.values("game"))
    return games.filter(stage__in=[Game.Stage.WAITING, Game.Stage.RUNNING]).order_by("number")


def foresee(member: Member) -> list[tuple[Game, Fate]]:
    games = unfinished(member).prefetch_related("players__member")
    return [(game, _fate(game, member)) for game in games]


def settle_games(member: Member) -> None:
    games = unfinished(member).select_for_update()
    for game, fate in [(game, _fate(game, member)) for game in games]:
        player = game.players.filter(member=member)[0]
        if fate in (Fate.DROPPED, Fate.REPLACED):
            _drop(game, member)
        elif fate == Fate.LOST:
            results.award(game, 1 - player.team, Game.Ending.LEFT, _note(member))
        elif player.powers or not player.ready:
            _hand_over(game, player)


def drop_invitations(member: Member) -> None:
    """The lobby's games that have not started. Nobody could join or start them now."""
    waiting = unfinished(member).filter(stage=Game.Stage.WAITING, opened_by__isnull=False)
    for game in waiting.select_for_update():
        _drop(game, member)


def _fate(game: Game, member: Member) -> Fate:
    if game.is_simultaneous:
        return Fate.REPLACED if game.has_started or game.opened_by != member else Fate.DROPPED
    # A match is begun or not as a whole, so that nobody keeps the one game that is going well.
    begun = game.rated.match.has_begun if hasattr(game, "rated") else game.has_begun
    player = game.player(member)
    if not (begun and player) or game.members() == [member]:
        return Fate.DROPPED
    return Fate.HANDED_OVER if _partners(game, player) else Fate.LOST


def _partners(game: Game, player: Player) -> list[Member]:
    team = [member for member in game.side(player.team).players if not member.is_computer]
    return [member for member in team if member != player.member and member.in_good_standing]


def _note(member: Member) -> str:
    return f"{member} is no longer an active member."


def _drop(game: Game, member: Member) -> None:
    if game.is_simultaneous:
        replacing.let_go(game, member)
    elif game.has_started or game.members() != [member]:
        results.void(game, Game.Ending.LEFT, _note(member))
    else:
        results.call_off(game, _note(member))


def _hand_over(game: Game, player: Player) -> None:
    partners = _partners(game, player)
    teams.hand_over(game, player, partners)
    arranging.excuse(game, player.member)
    context = {"game": game, "leaver": player.member}
    for partner in partners:
        outbox.post(partner, Kind.GAMES, "council/mail/handed_over.txt", context)
