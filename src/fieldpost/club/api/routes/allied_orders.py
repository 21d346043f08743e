"""Opening a game of Allied, and writing a round's orders."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Annotated

from django.http import HttpRequest
from ninja import Body, Path
from pydantic import Field

from fieldpost import catalogue
from fieldpost.allied.board import touch
from fieldpost.allied.live.hand import HeldCard
from fieldpost.allied.notation.writing import written
from fieldpost.allied.orders import Play
from fieldpost.club.api.choices import MOST_COMBINATIONS
from fieldpost.club.api.finding import allied_view, member_named, sitting_of
from fieldpost.club.api.refusals import Refusal
from fieldpost.club.api.routes.games import Game, get_game
from fieldpost.club.api.routes.opening import Opening, Strength
from fieldpost.club.api.routes.orders import Draft, as_refusals
from fieldpost.club.api.routing import Access, Routes, TokenRequest
from fieldpost.club.api.shapes import Answer, Count, Id, Name, OrderText, Sent, example
from fieldpost.club.computer import opening as with_computer
from fieldpost.club.games.renewed import require_not_lost
from fieldpost.club.members.access import signed_in
from fieldpost.club.members.models import Level
from fieldpost.club.rounds import gathering, play, state, tending
from fieldpost.club.rounds.forms import USUAL_HOURS
from fieldpost.tables.simultaneous import Preview

routes = Routes("Allied")

_ALLIED = catalogue.SIMULTANEOUS["allied"]


class AlliedOpening(Opening):
    size: Annotated[int, Field(ge=_ALLIED.fewest, le=len(_ALLIED.sides))]
    """The number of players."""
    settings: Annotated[dict[str, Count], Field(max_length=len(_ALLIED.settings))] = {}
    """Those that are to differ from the standard, by name."""


class NewAlliedGame(AlliedOpening):
    """A game between members."""

    model_config = example(size=4, hours=48, entropy="east")

    hours: Annotated[int, Field(ge=1, le=gathering.MOST_HOURS)] = USUAL_HOURS
    """For each round."""
    rated: bool = False
    """Whether it counts for the ranking."""
    invited: Annotated[list[Name], Field(max_length=len(_ALLIED.sides) - 1)] = []
    """Nicknames. The other seats are open to anyone."""


class NewAlliedComputerGame(AlliedOpening):
    """A game in which the computer has every other seat."""

    model_config = example(size=3, level="easy")

    level: Strength = "easy"
    """The computer's."""


class RoundOrders(Sent):
    """Your orders for a round, your word that you are ready, or both."""

    model_config = example(round=0, text="capital: BRA", ready=True)

    round: Count
    """The one that they are for."""
    step: Count | None = None
    """That of the choices which you answer. It keeps orders for a round that was lost, when the
    club was restored from a backup, from being taken for its replay."""
    text: OrderText | None = None
    """All of them, one a line. They replace what you sent before. If null, that stays."""
    ready: bool | None = None
    """The round is evaluated as soon as all are ready. If null, you stay as you are."""


class AlliedChoice(Answer):
    """A line that you may add to your orders."""

    action: Annotated[str, Field(examples=["move"])]
    """`move`, `bombard`, `create`, `demolish`, `retrain`, `lose`, `defend`, `exchange`, `capital`,
    `bonus fleet`, `place`, `card` or `discard`."""
    orders: str
    """The line, for one piece. A number before it repeats it."""
    field: str | None = None
    """Where it starts."""
    destination: str | None = None
    """Where it ends."""
    thing: str | None = None
    """The piece or the card."""
    hostile: bool = False
    """Whether it ends in a field that is neutral land or another's."""
    cost: int = 0
    """In industry."""
    needs: str | None = None
    """A card that must be played with it."""
    obstacle: str | None = None
    """Why it would be annulled, unless other orders change that."""


class AlliedChoices(Answer):
    """What you can order in this round. Budgets limit how much: check the whole."""

    round: int
    """To send with the orders."""
    step: int
    """Likewise."""
    choices: list[AlliedChoice]
    """Empty if you have no orders to give. A card comes with up to 200 ways to play it, without the
    arguments that may be left out."""


class Budget(Answer):
    """What a round's orders use up."""

    name: Annotated[str, Field(examples=["Actions"])]
    """`Actions`, `Industry` or `Nutrition`."""
    available: int
    """In this round."""
    used: int
    """By these orders."""


class AlliedReview(Answer):
    """What orders would come to if nobody else did anything."""

    faults: list[Refusal]
    """The lines that would not be carried out in full."""
    reading: str
    """The orders that were understood, as the club writes them. It is these that are evaluated."""
    budgets: list[Budget]
    """The set-up has no actions."""


class Desk(Answer):
    """Your orders for the present round. Nobody else sees them."""

    round: int
    """If you were the last to be ready, it is the next one already."""
    text: str
    """As you sent them."""
    ready: bool
    """Whether you have said so."""
    review: AlliedReview | None
    """Null once you have no more orders to give in this game."""


@routes.post("/allied/games", status=201)
def open_allied_game(request: TokenRequest, sent: Body[NewAlliedGame]) -> Game:
    """Open a game of Allied.

    It starts once every seat is taken and every player has joined.
    """
    game = gathering.open_game(
        request.user,
        edition=_ALLIED.name,
        size=sent.size,
        hours=sent.hours,
        invited=[*map(member_named, sent.invited)],
        rated=sent.rated,
        settings=sent.settings,
        chain_end=sent.chain_for(request.user),
        words=sent.entropy,
    )
    return get_game(request, game.number)


@routes.post("/allied/games/computer", status=201)
def play_allied_with_the_computer(request: TokenRequest, sent: Body[NewAlliedComputerGame]) -> Game:
    """Start a game of Allied against the computer."""
    game = with_computer.open_simultaneous(
        request.user,
        edition=_ALLIED.name,
        size=sent.size,
        level=Level(sent.level),
        watches=False,
        settings=sent.settings,
        chain_end=sent.chain_for(request.user),
        words=sent.entropy,
    )
    return get_game(request, game.number)


@routes.get("/allied/games/{int:number}/choices", 409)
def get_allied_choices(request: HttpRequest, number: Path[Id]) -> AlliedChoices:
    """What you may order in this round."""
    sitting = sitting_of(number)
    view = allied_view(sitting, signed_in(request))
    if sitting.game.is_over or view.seat not in sitting.playing:
        return AlliedChoices(view.round, sitting.game.step, [])
    choices = [
        AlliedChoice(
            action=offer.kind,
            orders=offer.line,
            field=field,
            destination=offer.route[-1] if offer.route else None,
            thing=offer.thing or None,
            hostile=offer.hostile,
            cost=offer.price,
            needs=offer.needs or None,
            obstacle=offer.obstacle or None,
        )
        for field, offers in view.offers.items()
        for offer in offers
    ]
    choices += (one for card in view.hand if view.round for one in _plays(card))
    return AlliedChoices(view.round, sitting.game.step, choices)


@routes.post("/allied/games/{int:number}/check", 409, access=Access.MEMBER)
def check_allied_orders(request: TokenRequest, number: Path[Id], sent: Body[Draft]) -> AlliedReview:
    """Try a round's orders without keeping them."""
    return _review(play.preview(sitting_of(number), request.user, sent.text))


@routes.get("/allied/games/{int:number}/orders", 409, 403, 422, access=Access.MEMBER)
def get_allied_orders(request: TokenRequest, number: Path[Id]) -> Desk:
    """Your orders so far."""
    tending.desk_of(sitting_of(number), request.user)
    return _desk(request, number)


@routes.post("/allied/games/{int:number}/orders", 409)
def give_allied_orders(request: TokenRequest, number: Path[Id], sent: Body[RoundOrders]) -> Desk:
    """Give a round's orders, and say that you are ready.

    They are kept even if they have faults. Sending them twice does no harm.
    """
    require_not_lost(sitting_of(number).game, sent.step)
    play.send(number, request.user, sent.round, text=sent.text, ready=sent.ready)
    return _desk(request, number)


def _desk(request: TokenRequest, number: int) -> Desk:
    sitting = sitting_of(number)
    if not (draft := state.draft_of(sitting, request.user)):
        return Desk(sitting.round, "", False, None)
    return Desk(sitting.round, draft.text, draft.ready, _review(draft.preview))


def _review(preview: Preview) -> AlliedReview:
    budgets = [Budget(one.name, one.available, one.used) for one in preview.budgets]
    return AlliedReview(as_refusals(preview.faults), preview.reading, budgets)


def _plays(card: HeldCard) -> Iterator[AlliedChoice]:
    blanks = (("",) if blank.optional else blank.choices for blank in card.blanks)
    steps = [n for n, blank in enumerate(card.blanks) if blank.joiner == "-" and not blank.optional]
    ways = (way for way in product(*blanks) if all(touch(way[n - 1], way[n]) for n in steps))
    for arguments in islice(ways, MOST_COMBINATIONS):
        yield AlliedChoice("card", written(Play(card.name, arguments)), thing=card.name)
    yield AlliedChoice("discard", card.discard, thing=card.name)
