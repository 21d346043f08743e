"""What a member has done on the ladders, in a number of queries that does not grow with it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Avg, Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Sum

from fieldpost.club.charts.line import Axis, LineChart, Series
from fieldpost.club.games.models import Player
from fieldpost.club.ladders import standings
from fieldpost.club.ladders.models import Entrant, Match, Posting, RatedGame
from fieldpost.club.members.models import Member

MOST_MET = 5
STARS_SHOWN_OUT_OF = 5


@dataclass(frozen=True)
class Record:
    name: str
    won: int
    lost: int


@dataclass(frozen=True)
class Career:
    """On one ladder."""

    row: standings.Row
    chart: LineChart
    sides: list[Record]


def careers(member: Member) -> list[Career]:
    sides = dict(member.plays.order_by().values_list("game", "side"))
    ratings = defaultdict(list)
    games: Counter[tuple[int, str, bool]] = Counter()
    history = postings(member).reverse().values_list("entrant", "game", "won", "rating")
    for entrant, game, won, rating in history:
        ratings[entrant].append(rating)
        games[entrant, sides.get(game, ""), won] += 1
    return [
        Career(
            row,
            _chart(row.entrant, ratings[row.entrant.pk]),
            [
                Record(side, games[row.entrant.pk, side, True], games[row.entrant.pk, side, False])
                for side in row.entrant.ladder.edition_info.sides
            ],
        )
        for row in standings.rows_of(member.entries.order_by("-since", "pk"))
    ]


def _chart(entrant: Entrant, ratings: Sequence[int]) -> LineChart:
    history = [entrant.opening, *ratings]
    return LineChart(
        "Rating after each game",
        Axis("Games played"),
        Axis("Rating"),
        [Series(entrant.ladder.name, list(enumerate(history)))],
        f"The rating went from {history[0]} to {history[-1]}, "
        f"and was at most {max(history)} and at least {min(history)}.",
    )


def postings(member: Member) -> QuerySet[Posting]:
    """The latest first."""
    return Posting.objects.filter(entrant__member=member).order_by("-moment", "-game_id")


def meetings(member: Member, opponent: Member) -> QuerySet[Posting]:
    theirs = Posting.objects.filter(game=OuterRef("game"), entrant__member=opponent)
    return postings(member).filter(Exists(theirs.exclude(won=OuterRef("won"))))


def with_games(found: QuerySet[Posting]) -> QuerySet[Posting]:
    """Ready for `ladders/postings.html`."""
    players = Prefetch("game__game__players", Player.objects.select_related("member"))
    return found.prefetch_related(
        Prefetch("entrant", Entrant.objects.select_related("ladder")),
        Prefetch("game", RatedGame.objects.select_related("game")),
        players,
    )


def by_ladder(found: QuerySet[Posting]) -> list[dict[str, Any]]:
    ladders = found.values(name=F("entrant__ladder__name")).order_by("name")
    wins, losses = Count("pk", Q(won=True)), Count("pk", Q(won=False))
    return [dict(row) for row in ladders.annotate(wins=wins, losses=losses, net=Sum("points"))]


def most_met(member: Member) -> list[Record]:
    nickname = "game__postings__entrant__member__nickname"
    opponents = (
        postings(member)
        .filter(game__postings__won=~F("won"))
        .values_list(nickname)
        .annotate(games=Count("pk"), losses=Count("pk", Q(won=False)))
        .order_by("-games", nickname)
    )
    return [Record(name, games - losses, losses) for name, games, losses in opponents[:MOST_MET]]


def pace(member: Member) -> dict[str, Any]:
    """The mean of their stars, and how many were given."""
    stars = member.stars.exclude(match__stage=Match.Stage.NULLED)
    scaled = F("count") * float(STARS_SHOWN_OUT_OF) / F("out_of")
    return stars.aggregate(mean=Avg(scaled), given=Count("pk")) | {"out_of": STARS_SHOWN_OUT_OF}
