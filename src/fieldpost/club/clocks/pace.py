"""Reading a match's clock. A team's runs while a game waits for it and none of it is away."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from django.db.models import Max, Min, Q
from django.db.models.functions import TruncDate
from django.utils import timezone

from fieldpost.club.clocks import absences, spans
from fieldpost.club.clocks.models import SlowPlayWarning, Wait
from fieldpost.club.games.models import Game, Move, Player
from fieldpost.club.ladders.models import Match
from fieldpost.club.members.models import Member
from fieldpost.club.rolls.models import Roll


@dataclass(frozen=True)
class Pace:
    match: Match
    team: int

    @cached_property
    def members(self) -> list[Member]:
        return self.match.teams[self.team]

    @cached_property
    def warning(self) -> SlowPlayWarning | None:
        return self.match.warnings.filter(team=self.team, stage=SlowPlayWarning.Stage.OPEN).first()

    @cached_property
    def is_awaited(self) -> bool:
        return Wait.objects.filter(self._its_waits, ended_at=None).exists()

    @property
    def stopped_until(self) -> datetime | None:
        now = timezone.now()
        return spans.end_of_stop(now, absences.stops(self.members, now))

    @cached_property
    def warn_at(self) -> datetime | None:
        """When a period will have run with too few moves in it, if the match waits for the team."""
        if not self.is_awaited:
            return None
        start, now = self._period_began(), timezone.now()
        waits = Wait.objects.filter(self._its_waits, Q(ended_at=None) | Q(ended_at__gt=start))
        waited = [(wait.began_at, wait.ended_at or now) for wait in waits]
        stops = [*spans.gaps(start, waited), *absences.stops(self.members, start)]
        return spans.after(start, timedelta(days=self.match.rules["pace_days"]), stops)

    @property
    def may_be_warned(self) -> bool:
        return not self.warning and self.warn_at is not None and self.warn_at <= timezone.now()

    def _period_began(self) -> datetime:
        """With the oldest of the moves that are enough, or afresh when a warning has ended."""
        needed = self.match.rules["pace_moves"]
        moves = Move.objects.filter(game__rated__match=self.match, member__in=self.members)
        latest = moves.order_by("-made_at").values_list("made_at", flat=True)[:needed]
        times = sorted([*latest, *self._days_of_dice()], reverse=True)
        ended = self.match.warnings.filter(team=self.team).aggregate(at=Max("closed_at"))["at"]
        return max([self.match.began_at, *times[needed - 1 : needed], *filter(None, [ended])])

    def _days_of_dice(self) -> list[datetime]:
        """In a game played elsewhere, each stands for a move until players announce theirs."""
        games = Game.objects.filter(rated__match=self.match, kind=Game.Kind.REPORTED)
        # TripleA does not say whose roll it is.
        theirs = Roll.objects.filter(Q(roller__in=self.members) | Q(source=Roll.Source.TRIPLEA))
        times: list[datetime] = []
        for game, announced in games.annotate(at=Min("moves__made_at")).values_list("pk", "at"):
            rolls = theirs.filter(book__game=game, rolled_at__lte=announced or timezone.now())
            days = rolls.order_by().values(day=TruncDate("rolled_at", tzinfo=UTC))
            times += [day["at"] for day in days.annotate(at=Max("rolled_at"))]
        return times

    @cached_property
    def _its_waits(self) -> Q:
        """The teams of a match change places from one game to the other."""
        parts = Player.objects.filter(game__rated__match=self.match, member=self.members[0])
        places = (Q(game=part.game_id, team=part.team) for part in parts)
        return Q(pk__in=[]) | Q(*places, _connector=Q.OR)
