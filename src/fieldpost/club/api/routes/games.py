"""Lists of games, and one game's particulars."""

from datetime import datetime
from typing import Annotated, Literal

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from ninja import Path, Query
from pydantic import Field

from fieldpost.club.api.finding import no_game
from fieldpost.club.api.routing import Routes
from fieldpost.club.api.shapes import (
    Answer,
    Id,
    Name,
    Nickname,
    Paging,
    Power,
    SideName,
    Status,
)
from fieldpost.club.api.waiting import awaited
from fieldpost.club.games import models
from fieldpost.club.games.api import SignedOut
from fieldpost.club.lobby.views import open_to_anyone
from fieldpost.club.members.access import signed_in

routes = Routes("Games")


class Player(Answer):
    """Somebody's part in a game. Whoever plays against themselves has two."""

    nickname: Nickname
    """Theirs."""
    computer: bool
    """Whether it is the club's own computer player."""
    team: int
    """Partners have the same number. In Allied each has their own."""
    side: SideName | None
    """In Allied, their colour. Null until sealed bids are opened."""
    powers: list[Power]
    """Those that they play, alone or by turns with a partner. Empty until they have a side."""
    reported_in: bool
    """Whether they have done their part before the start."""
    waiting_since: datetime | None
    """Since when the game has waited for them, if it does."""


class Game(Answer):
    """A game's public particulars."""

    number: Annotated[int, Field(examples=[12])]
    """The club's number for it."""
    edition: Annotated[str, Field(examples=["revised"])]
    """As in `/api/editions`."""
    options: list[str]
    """Its options and house rules."""
    refereed: bool
    """False for a game that is played elsewhere, and only reported here."""
    stage: Annotated[str, Field(examples=["running"])]
    """`waiting`, `running`, `finished`, `called off`, or `void` if it ended with no result."""
    step: int
    """It rises with every change that all can see."""
    status: Status
    """Where it stands or how it ended, in words."""
    winner: SideName | None
    """A side, a colour, or `Draw`. Null unless it has a result that counts."""
    players: list[Player]
    """Including those who are only invited."""
    occasion: str | None
    """The match or tournament that it belongs to, in words."""
    bid_for: SideName | None
    """The side that goes to the lower of two sealed bids."""
    bid: int | None
    """The lower bid, once both are opened."""
    draw_seal: str | None
    """The SHA-256 of the secret that settles a tie of bids."""
    chain_end: str | None
    """The public end of its dice chain. It changes only if the club is restored from a backup."""
    opened_at: datetime
    """When it got its number."""
    moved_at: datetime
    """When it last moved."""
    ended_at: datetime | None
    """When it first had a result."""


class GameList(Answer):
    """A page of games, the highest number first."""

    total: int
    """On all pages."""
    games: list[Game]
    """On this one."""


class GameFilter(Paging):
    mine: bool = False
    """Only those that you play in. It needs a token."""
    waiting_for_me: bool = False
    """Only those that wait for you to report in or to move. It needs a token."""
    open: bool = False
    """Only those with a place that anyone may take."""
    stage: Literal["waiting", "running", "finished", "called off", "void"] | None = None
    """Only those at this stage."""
    edition: Name | None = None
    """Only those of this edition."""
    player: Name | None = None
    """Only those in which the member with this nickname plays."""


@routes.get("/games")
def list_games(request: HttpRequest, asked: Query[GameFilter]) -> GameList:
    """List games."""
    games, parts = all_games(), models.Player.objects.values("game")
    if asked.mine or asked.waiting_for_me:
        if not (member := signed_in(request)):
            raise SignedOut("token", "`mine` and `waiting_for_me` need a token.")
        own = awaited().values("game") if asked.waiting_for_me else parts
        games = games.filter(pk__in=own.filter(member=member))
    if asked.open:
        games = games.filter(open_to_anyone())
    if asked.stage:
        games = games.filter(stage=asked.stage)
    if asked.edition:
        games = games.filter(edition=asked.edition)
    if asked.player:
        games = games.filter(pk__in=parts.filter(member__nickname__iexact=asked.player))
    return GameList(games.count(), [*map(told, games.order_by("-number")[asked.window])])


@routes.get("/games/{int:number}")
def get_game(request: HttpRequest, number: Path[Id]) -> Game:
    """One game's particulars."""
    if not (game := all_games().filter(number=number).first()):
        raise no_game(number)
    return told(game)


def all_games() -> QuerySet[models.Game]:
    players = Prefetch("players", models.Player.objects.select_related("member"))
    return models.Game.objects.select_related("dice", "draw").prefetch_related(players)


def told(game: models.Game) -> Game:
    draw = getattr(game, "draw", None)
    return Game(
        number=game.number,
        edition=game.edition,
        options=game.options,
        refereed=game.kind == game.Kind.REFEREED,
        stage=game.stage,
        step=game.step,
        status=game.result or game.status or "Waiting for its players",
        winner=game.winner if game.counts else None,
        players=[
            Player(
                nickname=player.member.nickname,
                computer=player.member.is_computer,
                team=player.team,
                side=player.side or None,
                powers=player.powers if player.side else [],
                reported_in=player.ready,
                waiting_since=player.waiting_since,
            )
            for player in game.players.all()
        ],
        occasion=game.occasion or None,
        bid_for=game.bid_for or None,
        bid=game.bid,
        draw_seal=draw.seal if draw else None,
        chain_end=game.dice.end if game.dice else None,
        opened_at=game.opened_at,
        moved_at=game.moved_at,
        ended_at=game.ended_at,
    )
