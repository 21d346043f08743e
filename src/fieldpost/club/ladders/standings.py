"""Places and titles. Members who are not in good standing have no place, and take up none."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, Func, OuterRef, Q, QuerySet, Subquery

from fieldpost.club.ladders.models import Entrant, Ladder


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    place: int | None
    """Equal ratings share one."""
    title: str


def listed(ladder: Ladder) -> QuerySet[Entrant]:
    return Entrant.objects.listed().filter(ladder=ladder)


def place_at(ladder: Ladder, rating: int) -> int:
    return listed(ladder).filter(rating__gt=rating).count() + 1


def rows_above(entrant: Entrant) -> int:
    rating, since = entrant.rating, entrant.since
    older = Q(since__lt=since) | Q(since=since, pk__lt=entrant.pk)
    return listed(entrant.ladder).filter(Q(rating__gt=rating) | Q(older, rating=rating)).count()


def stretch(ladder: Ladder, entrants: Sequence[Entrant], skipped: int = 0) -> list[Row]:
    """The rows for neighbours in the standings, who have `skipped` others above them."""
    rows: list[Row] = []
    for line, entrant in enumerate(entrants, skipped + 1):
        if not rows:
            place = place_at(ladder, entrant.rating)
        elif entrant.rating != rows[-1].entrant.rating:
            place = line
        rows.append(Row(entrant, place, ladder.rules.title(entrant, leader=line == 1)))
    return rows


def rows_of(entrants: QuerySet[Entrant]) -> list[Row]:
    """The rows for a few entrants of any ladders."""
    rivals = Entrant.objects.listed().filter(ladder=OuterRef("ladder"))
    higher = rivals.filter(rating__gt=OuterRef("rating")).order_by()
    placed = entrants.annotate(
        above=Subquery(higher.values(count=Func(F("pk"), function="COUNT"))),
        leader=Subquery(rivals.values("pk")[:1]),
    )
    return [
        Row(
            entrant,
            entrant.above + 1 if entrant.member.in_good_standing else None,
            entrant.ladder.rules.title(entrant, leader=entrant.leader == entrant.pk),
        )
        for entrant in placed.select_related("member").prefetch_related("ladder__versions")
    ]
