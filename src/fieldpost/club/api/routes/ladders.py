"""Ladders, their standings and their matches, and the ranking of Allied."""

from datetime import datetime
from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Path, Query
from pydantic import Field

from fieldpost.club.api.refusals import NotFound
from fieldpost.club.api.routing import Routes
from fieldpost.club.api.shapes import Answer, Name, Nickname, Paging
from fieldpost.club.ladders import matches, models, standings
from fieldpost.club.rankings import standings as rankings

routes = Routes("Ladders")

Slug = Annotated[Name, Field(examples=["revised"])]


class Ladder(Answer):
    """A ladder for one edition of Axis & Allies."""

    slug: Annotated[str, Field(examples=["revised"])]
    """Its name in addresses."""
    name: str
    """For people."""
    edition: str
    """As in `/api/editions`."""
    options: list[str]
    """Those that its games are played with now."""
    closed: bool
    """No match begins on it."""


class LadderList(Answer):
    """Every ladder."""

    ladders: list[Ladder]
    """The open ones first."""


class Entrant(Answer):
    """A row of the standings."""

    place: int | None
    """From 1. Equal ratings share one."""
    nickname: Nickname
    """Theirs."""
    title: str
    """Or rank."""
    rating: Annotated[int, Field(examples=[1520])]
    """Now."""
    best: int
    """Their highest rating."""
    won: int
    """Games."""
    lost: int
    """Likewise."""


class Standings(Answer):
    """A page of the active members on a ladder, from the top."""

    total: int
    """On all pages."""
    entrants: list[Entrant]
    """On this one."""


class Match(Answer):
    """One game or two between the same teams."""

    number: int
    """The club's number for it."""
    stage: Annotated[str, Field(examples=["running"])]
    """`running`, `finished`, `void` or `nulled`."""
    began_at: datetime
    """Its games are valued from the ratings of that moment."""
    teams: list[list[Nickname]]
    """The challengers, and then the others."""
    score: Annotated[list[int], Field(examples=[[1, 0]])]
    """The games that each team has won."""
    games: list[int]
    """Their numbers."""


class MatchList(Answer):
    """A page of a ladder's matches, the latest first."""

    total: int
    """On all pages."""
    matches: list[Match]
    """On this one."""


class Ranked(Answer):
    """A row of the Allied ranking."""

    place: int
    """From 1."""
    nickname: Nickname
    """Theirs."""
    rating: int
    """Now."""
    games: int
    """The rated ones that they have finished."""
    wins: int
    """Without draws."""


class Ranking(Answer):
    """A page of the active members who have finished a rated game of Allied, from the top."""

    total: int
    """On all pages."""
    players: list[Ranked]
    """On this one."""


class MatchFilter(Paging):
    stage: Literal["running", "finished", "void", "nulled"] | None = None
    """Only those at this stage."""


@routes.get("/ladders")
def list_ladders(request: HttpRequest) -> LadderList:
    """The club's ladders."""
    ladders = models.Ladder.objects.prefetch_related("versions")
    return LadderList(
        [Ladder(o.slug, o.name, o.edition, o.rules["options"], o.closed) for o in ladders]
    )


@routes.get("/ladders/{slug}/standings")
def get_standings(request: HttpRequest, slug: Path[Slug], asked: Query[Paging]) -> Standings:
    """A ladder's standings."""
    listed = standings.listed(ladder := _ladder(slug))
    shown = list(listed.select_related("member")[asked.window])
    entrants = [
        Entrant(row.place, one.member.nickname, row.title, one.rating, one.best, one.won, one.lost)
        for one, row in zip(shown, standings.stretch(ladder, shown, asked.offset), strict=True)
    ]
    return Standings(listed.count(), entrants)


@routes.get("/ladders/{slug}/matches")
def list_matches(request: HttpRequest, slug: Path[Slug], asked: Query[MatchFilter]) -> MatchList:
    """A ladder's matches."""
    found = _ladder(slug).matches.order_by("-began", "-pk")
    if asked.stage:
        found = found.filter(stage=asked.stage)
    return MatchList(found.count(), [*map(_match, matches.with_players(found)[asked.window])])


@routes.get("/allied/ranking")
def get_allied_ranking(request: HttpRequest, asked: Query[Paging]) -> Ranking:
    """The ranking of Allied."""
    ranked = rankings.of("allied")
    players = [
        Ranked(place, one.member.nickname, one.rating, one.games, one.wins)
        for place, one in enumerate(ranked[asked.window], asked.offset + 1)
    ]
    return Ranking(ranked.count(), players)


def _ladder(slug: str) -> models.Ladder:
    if not (ladder := models.Ladder.objects.filter(slug=slug).first()):
        raise NotFound("The club has no such ladder. They are listed at /api/ladders.")
    return ladder


def _match(match: models.Match) -> Match:
    teams = [[member.nickname for member in team] for team in match.teams]
    games = [rated.game_id for rated in match.games.all()]
    return Match(match.pk, match.stage, match.began_at, teams, match.score, games)
