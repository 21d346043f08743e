from dataclasses import dataclass

from django.db.models import QuerySet

from fieldpost import catalogue
from fieldpost.club.charts.line import Axis, LineChart, Series
from fieldpost.club.members.models import Member, Standing
from fieldpost.club.rankings.models import Placing
from fieldpost.ratings.skill import START

LATEST_GAMES = 10


def of(edition: str) -> QuerySet[Placing]:
    """The active members who have finished a rated game, the best first."""
    latest = Placing.objects.filter(ranking=edition, is_latest=True)
    active = latest.filter(member__standing=Standing.ACTIVE, member__is_active=True)
    return active.select_related("member").order_by("-rating", "pk")


@dataclass(frozen=True)
class Career:
    edition: catalogue.SimultaneousInfo
    placings: list[Placing]
    """Oldest first."""

    @property
    def now(self) -> Placing:
        return self.placings[-1]

    @property
    def best(self) -> int:
        return max(placing.rating for placing in self.placings)

    @property
    def place(self) -> int | None:
        ranked, now = of(self.edition.name), self.now
        if not ranked.filter(pk=now.pk):
            return None
        ahead = ranked.filter(rating__gt=now.rating).count()
        return ahead + ranked.filter(rating=now.rating, pk__lte=now.pk).count()

    @property
    def latest(self) -> list[Placing]:
        return self.placings[::-1][:LATEST_GAMES]

    @property
    def chart(self) -> LineChart:
        points = list(enumerate([START, *(placing.rating for placing in self.placings)]))
        summary = f"From {START} to {self.now.rating} in {len(self.placings)} games."
        series = [Series("Rating", points)]
        return LineChart("Rating, game by game", Axis("Games"), Axis("Rating"), series, summary)


def careers(member: Member) -> list[Career]:
    own = list(member.placings.all())
    found = (
        Career(edition, [placing for placing in own if placing.ranking_id == name])
        for name, edition in catalogue.SIMULTANEOUS.items()
    )
    return [career for career in found if career.placings]
