"""A tournament that is over, one that is being played, and one that takes entries."""

from datetime import timedelta

from django.utils import timezone

from fieldpost.club.demo.cast import Cast
from fieldpost.club.demo.diary import Story
from fieldpost.club.demo.games import seal_bids
from fieldpost.club.games import reported
from fieldpost.club.games.models import Game
from fieldpost.club.tournaments import entering, errands, organising
from fieldpost.club.tournaments.models import Tournament


def the_cup(cast: Cast) -> Story:
    yield 44.1
    entrants = "Iron Duchess, demo2, Snake Eyes, Burma Roadie, Mud Season"
    words = "One game a round, with a sealed bid. The top seeds have a bye."
    cup = _announce(cast, "Ration Tin Cup", words, "europe", entrants, days=4)
    yield 40
    errands.up_to_date(cup.pk)
    for days_ago in (31.3, 20.5, 9.2):
        games = _begin_games(cast, cup)
        yield days_ago
        _report(cast, cup, games)


def the_league(cast: Cast) -> Story:
    yield 19.1
    entrants = "Karelia Stack, Baltic Fog, Two Transports, Suez Ferry"
    words = "Everyone plays everyone once, at a table or in any program."
    league = _announce(
        cast, "Convoy League", words, "aa50-1941", entrants, 4, Tournament.Format.ROUND_ROBIN
    )
    yield 15
    errands.up_to_date(league.pk)
    games = _begin_games(cast, league)
    yield 1.4
    _report(cast, league, games)
    _begin_games(cast, league)


def the_open(cast: Cast) -> Story:
    yield 2.6
    words = "Two games a round, one on each side. Newcomers are very welcome."
    entrants = "Iron Duchess, Tin Admiral, Night Shift"
    _announce(cast, "Blackout Open", words, "revised", entrants, days=21, kind=Game.Kind.REFEREED)


def _announce(
    cast: Cast,
    name: str,
    words: str,
    slug: str,
    entrants: str,
    days: int,
    form: Tournament.Format = Tournament.Format.KNOCKOUT,
    kind: Game.Kind = Game.Kind.REPORTED,
) -> Tournament:
    tournament = organising.announce(
        cast["Quartermaster"],
        name=name,
        words=words,
        ladder=cast.ladders[slug],
        format=form,
        kind=kind,
        rated=True,
        most_entrants=8,
        closes_at=timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(days=days),
    )
    for nickname in entrants.split(", "):
        entering.enter(tournament.pk, cast[nickname])
    return tournament


def _begin_games(cast: Cast, tournament: Tournament) -> list[Game]:
    waiting = Game.objects.filter(leg__pairing__tournament=tournament, stage=Game.Stage.WAITING)
    games = list(waiting.order_by("number").prefetch_related("players__member"))
    for game in games:
        seal_bids(cast, game)
    return games


def _report(cast: Cast, tournament: Tournament, games: list[Game]) -> None:
    for game in games:
        reported.report_win(game.number, cast.winner(*game.members()))
    errands.up_to_date(tournament.pk)


STORIES = (the_cup, the_league, the_open)
