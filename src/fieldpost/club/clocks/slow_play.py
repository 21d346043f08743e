"""Slow-play warnings: sending one, the ways in which it ends, and claiming the match.

Rows are locked in this order: the match's games, the warning, the ladder.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count, F, Max, QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.clocks.countdown import Countdown, topic
from fieldpost.club.clocks.letters import tell
from fieldpost.club.clocks.models import SlowPlayWarning
from fieldpost.club.clocks.pace import Pace
from fieldpost.club.clocks.wording import names, when
from fieldpost.club.database import prepared
from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Match
from fieldpost.club.limits import rates
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

Stage = SlowPlayWarning.Stage
AS_GOOD_AS_MOVED = timedelta(days=1)
"""Whoever moves this soon after clearing a warning has kept their word."""


def with_players(warnings: QuerySet[SlowPlayWarning]) -> QuerySet[SlowPlayWarning]:
    ready = warnings.select_related("match__ladder", "match__rules", "sender", "closed_by")
    return ready.prefetch_related("match__contenders__entrant__member")


def concerning(member: Member) -> QuerySet[SlowPlayWarning]:
    return with_players(SlowPlayWarning.objects.filter(match__contenders__entrant__member=member))


def cleared_without_moving() -> QuerySet[SlowPlayWarning]:
    cleared = SlowPlayWarning.objects.filter(stage=Stage.CLEARED)
    return cleared.exclude(moved_at__lte=F("closed_at") + AS_GOOD_AS_MOVED)


def clearers() -> QuerySet[Any, Any]:
    """Who has cleared warnings without moving, how often and when last. The latest come first."""
    rows = cleared_without_moving().values(nickname=F("closed_by__nickname"))
    return rows.annotate(times=Count("pk"), last=Max("closed_at")).order_by("-last")


@transactions.alone()
def warn(number: int, member: Member) -> SlowPlayWarning:
    require_standing(member)
    _lock_games(number)
    match = Match.objects.get(pk=number)
    own = next((team for team, players in enumerate(match.teams) if member in players), None)
    if own is None:
        raise Forbidden("not-a-player", "Only a player of a match can send a warning in it.")
    if not match.ladder.is_war_club:
        raise Refusal("no-warnings", "This ladder has forfeit claims, and no slow-play warnings.")
    if match.stage != Match.Stage.RUNNING:
        raise Refusal("match-over", f"{match} is over.")
    pace = Pace(match, 1 - own)
    if pace.warning:
        raise Refusal("warned", f"A warning to {names(pace.members)} stands already.")
    if not pace.warn_at:
        raise Refusal("your-move", f"{match} does not wait for {names(pace.members)}.")
    if not pace.may_be_warned:
        raise Refusal(
            "too-soon",
            f"You can warn {names(pace.members)} from {when(pace.warn_at, member)}. Only time "
            "counts in which the match waits for them and they are not away.",
        )
    rates.NOTICES.take(member.pk)
    warning = match.warnings.create(team=pace.team, sender=member)
    Countdown(warning).advance()
    return warning


@transactions.alone()
def clear(number: int, member: Member) -> None:
    """Take the warned player's word that their moves are made."""
    require_standing(member)
    warning = _open(number)
    if member not in warning.warned:
        raise Forbidden("not-yours", "Only a player who is warned can clear the warning.")
    _close(warning, Stage.CLEARED, member)


@transactions.alone()
def withdraw(number: int, member: Member) -> None:
    warning = _open(number)
    if member not in warning.opponents:
        raise Forbidden("not-yours", "Only the side that sent a warning can withdraw it.")
    _close(warning, Stage.WITHDRAWN, member)


@transactions.alone()
def claim(number: int, member: Member) -> None:
    """Win every game of the match that is not over. No officer is needed."""
    require_standing(member)
    games = _lock_games(SlowPlayWarning.objects.get(pk=number).match_id)
    warning = _open(number)
    if member not in warning.opponents:
        raise Forbidden("not-yours", "Only the side that sent a warning can claim the match.")
    if (countdown := Countdown(warning)).is_held_up:
        raise Refusal("undelivered", "The club is still trying to deliver this warning's letters.")
    if not countdown.has_run_out:
        raise Refusal(
            "too-soon",
            "The match can be claimed once the warning's last letter has gone, and not before "
            f"{when(countdown.claim_at, member)}.",
        )
    _close(warning, Stage.CLAIMED, member)
    note = f"Claimed by {member}, after a slow-play warning to {names(warning.warned)} ran out."
    for game in games:
        if not game.is_over and (player := game.player(member)):
            results.award(game, player.team, Game.Ending.FORFEIT, note)


@prepared.query
def unanswered_in(game: int) -> QuerySet[SlowPlayWarning]:
    """The warnings of this game's match that no move has followed yet, locked."""
    stages = (Stage.OPEN, Stage.CLEARED)
    found = SlowPlayWarning.objects.filter(match__games=game, stage__in=stages, moved_at=None)
    return found.select_for_update(of=["self"])


def note_move(warning: SlowPlayWarning, movers: Collection[Member]) -> None:
    if mover := next((member for member in warning.warned if member in movers), None):
        warning.moved_at = timezone.now()
        warning.save()
        if warning.is_open:
            _close(warning, Stage.MOVED, mover)


def lapse(games: Sequence[Game]) -> None:
    """A warning falls when the match no longer waits for those who were warned."""
    matches = Match.objects.filter(games__game__in=games)
    standing = SlowPlayWarning.objects.filter(match__in=matches, stage=Stage.OPEN)
    for warning in standing.select_for_update():
        if not Pace(warning.match, warning.team).is_awaited:
            _close(warning, Stage.LAPSED)


def _lock_games(match: int) -> list[Game]:
    games = Game.objects.filter(rated__match=match).order_by("number")
    return list(games.select_for_update(of=["self"]))


def _open(number: int) -> SlowPlayWarning:
    warning = SlowPlayWarning.objects.select_for_update().get(pk=number)
    if not warning.is_open:
        raise Refusal("warning-over", f"This warning has ended. {warning.get_stage_display()}.")
    return warning


def _close(
    warning: SlowPlayWarning, stage: SlowPlayWarning.Stage, by: Member | None = None
) -> None:
    warning.stage, warning.closed_by = stage, by
    warning.closed_at, warning.due_at = timezone.now(), None
    warning.save()
    outbox.withdraw(topic(warning))
    if stage not in (Stage.CLAIMED, Stage.LAPSED):  # The games' own letters tell of these.
        others = [member for member in (*warning.warned, *warning.opponents) if member != by]
        tell(others, Kind.REMINDERS, "warning_ended", warning=warning)
