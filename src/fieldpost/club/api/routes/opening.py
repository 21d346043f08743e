"""Getting into a game, and out of one."""

from typing import Annotated, Literal

from ninja import Body, Path
from pydantic import Field

from fieldpost import catalogue
from fieldpost.club.api.finding import game_numbered, member_named
from fieldpost.club.api.routes.games import Game, get_game
from fieldpost.club.api.routing import Routes, TokenRequest
from fieldpost.club.api.shapes import (
    NO_NUL,
    Answer,
    Count,
    Id,
    Name,
    Options,
    Sent,
    TwoSided,
    example,
)
from fieldpost.club.computer import opening as with_computer
from fieldpost.club.games import teams
from fieldpost.club.games.models.players import WORDS_LENGTH
from fieldpost.club.lobby import seating
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Level, Member
from fieldpost.club.rounds import gathering, replacing
from fieldpost.refusal import Refusal

routes = Routes("Games")

Team = Annotated[list[Name], Field(max_length=teams.MAX_TEAM - 1)]
Strength = Literal["easy", "strong"]


class Share(Sent):
    entropy: Annotated[str, Field(max_length=WORDS_LENGTH, pattern=NO_NUL)] = ""
    """Your share in the dice: any words, public once play starts. If empty, the club picks them."""


class Opening(Share):
    chain_end: Name | None = None
    """From `/api/games/chain`. It proves that the club chose its dice before it saw your share, and
    keeps a request that is sent twice from opening two games."""

    def chain_for(self, member: Member) -> str:
        require_standing(member)
        return self.chain_end or seating.reserved_chain(member).end


class TwoSidedOpening(Opening):
    edition: TwoSided
    """An edition of Axis & Allies."""
    options: Options = []
    """Its options and house rules, by name."""
    side: Literal["Axis", "Allies"]
    """Yours."""


class NewGame(TwoSidedOpening):
    """A refereed game between members."""

    model_config = example(edition="revised", side="Axis", options=["low-luck"], entropy="north")

    sealed_bid: bool = False
    """Both teams bid for `side` instead, each by joining the game."""
    opponent: Name | None = None
    """The nickname of whom you invite, or your own to play both sides. If null, anyone may join."""
    partners: Team = []
    """The nicknames of the others in your team."""
    opponents_partners: Team = []
    """Likewise, in the opponent's."""


class NewComputerGame(TwoSidedOpening):
    """A game in which the computer plays the other side."""

    model_config = example(edition="revised", side="Allies", level="easy")

    level: Strength = "easy"
    """The computer's."""


class Joining(Share):
    """Your part before the start."""

    model_config = example(entropy="south")

    bid: Count | None = None
    """Your team's sealed bid, in a game that has a `bid_for`."""


class Chain(Answer):
    """The dice of the next game that you open."""

    chain_end: str
    """The chain's public end."""


@routes.post("/games/chain")
def reserve_chain(request: TokenRequest) -> Chain:
    """Bind the club to the dice of your next game.

    It gives the same chain until you open a game.
    """
    require_standing(request.user)
    return Chain(seating.reserved_chain(request.user).end)


@routes.post("/games", status=201)
def open_game(request: TokenRequest, sent: Body[NewGame]) -> Game:
    """Open a game of Axis & Allies.

    It starts once every player has joined.
    """
    game = seating.open_game(
        request.user,
        edition=sent.edition,
        options=sent.options,
        side=sent.side,
        sealed_bid=sent.sealed_bid,
        opponent=member_named(sent.opponent) if sent.opponent else None,
        partners=[*map(member_named, sent.partners)],
        opponents_partners=[*map(member_named, sent.opponents_partners)],
        chain_end=sent.chain_for(request.user),
        words=sent.entropy,
    )
    return get_game(request, game.number)


@routes.post("/games/computer", status=201)
def play_the_computer(request: TokenRequest, sent: Body[NewComputerGame]) -> Game:
    """Start a game of Axis & Allies against the computer."""
    sides = catalogue.EDITIONS[sent.edition].sides
    game = with_computer.open_game(
        request.user,
        edition=sent.edition,
        options=sent.options,
        holders=dict.fromkeys(sides[sent.side], request.user),
        levels=dict.fromkeys(sides, Level(sent.level)),
        chain_end=sent.chain_for(request.user),
        words=sent.entropy,
    )
    return get_game(request, game.number)


@routes.post("/games/{int:number}/join")
def join_game(request: TokenRequest, number: Path[Id], sent: Body[Joining]) -> Game:
    """Take an open place, or report in.

    Reporting in accepts an invitation, and is how a ladder's or a tournament's game begins.
    Until the other team has bid, joining again changes your bid.
    """
    if not game_numbered(number).is_simultaneous:
        seating.join(number, request.user, sent.entropy, sent.bid)
    elif sent.bid is None:
        gathering.join(number, request.user, sent.entropy)
    else:
        raise Refusal("bid", "Allied has no bids.")
    return get_game(request, number)


@routes.post("/games/{int:number}/decline")
def decline_game(request: TokenRequest, number: Path[Id]) -> Game:
    """Decline an invitation, or withdraw a game of yours that has not started."""
    game = game_numbered(number)
    if game.is_simultaneous:
        gathering.step_back(number, request.user)
    elif game.opened_by == request.user:
        seating.withdraw(number, request.user)
    else:
        seating.decline(number, request.user)
    return get_game(request, number)


@routes.post("/games/{int:number}/concede")
def concede_game(request: TokenRequest, number: Path[Id]) -> Game:
    """Give up.

    A team concedes once all its players have. In Allied your seat is offered to others.
    """
    if game_numbered(number).is_simultaneous:
        replacing.resign(number, request.user)
    else:
        teams.concede(number, request.user)
    return get_game(request, number)
