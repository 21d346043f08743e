"""Allied's board, and a game of it as one viewer may see it."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Path, Query
from pydantic import Field

from fieldpost import catalogue
from fieldpost.allied import board
from fieldpost.allied.live.view import View
from fieldpost.allied.position import Standing
from fieldpost.club.api.finding import allied_view, sitting_of
from fieldpost.club.api.refusals import NotFound
from fieldpost.club.api.routing import Routes
from fieldpost.club.api.shapes import Answer, Asked, Count, Id, Nickname
from fieldpost.club.members.access import signed_in
from fieldpost.club.rounds import state
from fieldpost.tables.simultaneous import Holding

routes = Routes("Allied")

Colour = Annotated[str, Field(examples=["Red"])]


class AlliedField(Answer):
    """A province or a sea field."""

    code: str
    """As orders name it."""
    name: str
    """For people."""
    sea: bool
    """Whether it is a sea field."""
    borders: list[str]
    """The codes of the fields that it touches."""
    nutrition: int
    """What one farmer yields here."""
    industry: int
    """What one worker yields here."""
    cities: int
    """How many it has."""


class AlliedSetting(Answer):
    """A number that a friendly game may change."""

    name: Annotated[str, Field(examples=["last-round"])]
    """As it is written in `settings`."""
    title: str
    """For people."""
    default: int
    """In the standard game."""
    least: int
    """That it may be."""
    most: int
    """Likewise."""


class AlliedBoard(Answer):
    """What does not change in a game of Allied."""

    fields: list[AlliedField]
    """The provinces, and then the seas."""
    settings: list[AlliedSetting]
    """All of them."""


class AlliedHolding(Answer):
    """What stands on a field."""

    owner: Colour | None
    """Who holds the province, or whose fleets lie in the sea field."""
    armies: int
    """On land."""
    fleets: int
    """At sea."""
    manned: int
    """How many of the fleets carry an army."""
    farmers: int
    """In the province."""
    workers: int
    """Likewise."""
    buildings: list[str]
    """One entry for each: `barracks`, `harbor`, `factory`, `mill` or `academy`."""
    capital: Colour | None
    """Whose capital it is, whoever holds it now."""
    bonus: str | None
    """The name of the province's bonus."""


class AlliedSeat(Answer):
    """A row of the players' table. `player` and `ready` are as they are now, in any round."""

    seat: Colour
    """Its colour."""
    player: Nickname | None
    """Null if the seat is empty."""
    ready: bool
    """Whether they have said that the round may be evaluated."""
    eliminated: bool
    """Whether they are out of the game."""
    provinces: int
    """How many they hold."""
    points: int
    """Towards victory."""
    units: int
    """Armies and fleets."""
    nutrition: int
    """What their provinces yield in a round."""
    need: int
    """The nutrition that they use."""
    industry: int
    """In stock."""
    production: int
    """The industry that they make in a round."""
    actions: int
    """That they have in a round."""
    cards: int
    """How many they hold."""


class Card(Answer):
    """A card in your hand, or the round's event."""

    name: str
    """As orders name it."""
    text: str
    """What it does."""


class LaidCard(Answer):
    """A negative card that acts in this round."""

    name: str
    """As orders name it."""
    text: str
    """What it does."""
    user: Colour
    """Who laid it."""
    target: Colour
    """Before whom."""


class AlliedView(Answer):
    """A round as it opened. `seat`, `hand`, `laid` and `report` depend on who asks."""

    round: int
    """What orders must name. The set-up is round 0."""
    over: bool
    """Whether the game has ended by now."""
    deadline: datetime | None
    """When the present round is evaluated at the latest. Null if the clock is not running."""
    seat: Colour | None
    """Yours."""
    seats: list[AlliedSeat]
    """Everyone's."""
    fields: dict[str, AlliedHolding]
    """Every field, by its code."""
    escalation: int
    """Its level."""
    event: Card | None
    """The one in force."""
    hand: list[Card]
    """Your cards."""
    laid: list[LaidCard]
    """Those before you, those that you laid, and those that lie face up."""
    report: list[str]
    """The round before, in sentences."""


class Round(Asked):
    round: Count | None = None
    """An earlier round to look at."""


@routes.get("/allied/board")
def get_allied_board(request: HttpRequest) -> AlliedBoard:
    """Allied's fields, borders and settings."""
    fields = [
        AlliedField(
            code=code,
            name=one.name,
            sea=code in board.SEAS,
            borders=[*one.land, *one.seas],
            nutrition=one.nutrition,
            industry=one.industry,
            cities=one.cities,
        )
        for code, one in board.FIELDS.items()
    ]
    settings = [
        AlliedSetting(one.name, one.title, one.default, one.least, one.most)
        for one in catalogue.SIMULTANEOUS["allied"].settings
    ]
    return AlliedBoard(fields, settings)


@routes.get("/allied/games/{int:number}/view", 409)
def get_allied_view(request: HttpRequest, number: Path[Id], asked: Query[Round]) -> AlliedView:
    """The position, as you may see it."""
    sitting = sitting_of(number)
    if asked.round and asked.round > sitting.round:
        raise NotFound(f"{sitting} has rounds 0 to {sitting.round}.")
    view = allied_view(sitting, signed_in(request), asked.round)
    holders = {holder.seat: holder for holder in state.holders_of(sitting)}
    return AlliedView(
        round=view.round,
        over=sitting.game.is_over,
        deadline=None if sitting.paused_at else sitting.deadline,
        seat=view.seat,
        seats=[_seat(one, holders[one.player]) for one in view.players],
        fields={code: _holding(holding) for code, holding in view.fields.items()},
        escalation=view.level,
        event=Card(view.event.name, view.event.text) if view.event else None,
        hand=[Card(card.name, card.text) for card in view.hand],
        laid=[LaidCard(card.name, card.text, card.user, card.target) for card in view.laid],
        report=_report(view),
    )


def _report(view: View) -> list[str]:
    return [sentence.text for section in view.report.sections for sentence in section.sentences]


def _seat(row: Standing, holder: state.Holder) -> AlliedSeat:
    return AlliedSeat(
        seat=row.player,
        player=holder.member,
        ready=holder.ready,
        eliminated=row.eliminated,
        provinces=row.provinces,
        points=row.points,
        units=row.units,
        nutrition=row.nutrition,
        need=row.need,
        industry=row.industry,
        production=row.production,
        actions=row.actions,
        cards=row.cards,
    )


def _holding(one: Holding) -> AlliedHolding:
    return AlliedHolding(
        owner=one.owner,
        armies=one.armies,
        fleets=one.fleets,
        manned=one.manned,
        farmers=one.farmers,
        workers=one.workers,
        buildings=list(one.buildings),
        capital=one.capital,
        bonus=one.bonus or None,
    )
