"""Checking, giving and taking back orders in a game of two sides."""

from collections.abc import Iterable
from typing import Annotated

from ninja import Body, Path
from pydantic import Field

from fieldpost import tables
from fieldpost.club.api.finding import board_of, no_game
from fieldpost.club.api.refusals import Refusal
from fieldpost.club.api.routing import Access, Routes, TokenRequest
from fieldpost.club.api.shapes import (
    Answer,
    Count,
    Id,
    Key,
    OrderText,
    Sent,
    Status,
    example,
)
from fieldpost.club.games import api as game_page
from fieldpost.club.games import play
from fieldpost.club.games.models import Game

routes = Routes("Playing")


class Submission(Sent):
    step: Count
    """That of the position which you answer. If the game has moved on, nothing is played."""
    key: Key
    """Any new text in ASCII, such as a UUID. What was accepted is not played again if it is sent
    again with the same key, so repeat a request whose answer was lost."""


class Orders(Submission):
    """Orders to play."""

    model_config = example(step=1, key="5b0c6f1e", text="8 inf\nEnd phase")

    text: OrderText
    """One order a line, as they are typed on the board: anything up to a whole turn."""


class Undo(Submission):
    """What to take back."""

    model_config = example(step=2, key="9d41a7c2", number=1)

    number: Count
    """One from the `undo` of your choices."""


class Draft(Sent):
    """Orders to try."""

    model_config = example(text="8 inf\nEnd phase")

    text: OrderText
    """As you would send them."""


class Note(Answer):
    """A remark that refuses nothing, such as how a misspelt name was read."""

    line: int
    """Of the orders, from 1."""
    message: str
    """For people."""


class Verdict(Answer):
    """The orders are stored, with their dice."""

    step: Annotated[int, Field(examples=[2])]
    """The game's, now. Secret orders leave it as it was."""
    stage: Annotated[str, Field(examples=["running"])]
    """As in `Game`."""
    status: Status
    """As in `Game`."""
    notes: list[Note]
    """The referee's."""
    refusal: Refusal | None
    """Null unless a line failed after earlier lines had rolled dice. Those earlier lines stand."""


class Review(Answer):
    """What orders would come to, as far as that can be said without dice."""

    faults: list[Refusal]
    """Empty if they would be accepted."""
    notes: list[Note]
    """The referee's."""
    reading: str
    """The orders that were understood, as the club writes them."""


@routes.post("/games/{int:number}/orders", 409)
def give_orders(request: TokenRequest, number: Path[Id], sent: Body[Orders]) -> Verdict:
    """Give orders.

    Standing orders are given in the same way, also when it is not your move.
    """
    return _submit(request, number, sent, sent.text)


@routes.post("/games/{int:number}/undo", 409)
def undo_orders(request: TokenRequest, number: Path[Id], sent: Body[Undo]) -> Verdict:
    """Take orders back.

    That is possible until dice are rolled, a battle begins, or the other side must act.
    """
    return _submit(request, number, sent, play.Undo(sent.number))


@routes.post("/games/{int:number}/check", 409, access=Access.MEMBER)
def check_orders(request: TokenRequest, number: Path[Id], sent: Body[Draft]) -> Review:
    """Try orders without playing them.

    It changes nothing, and is a POST to keep secret orders out of addresses and logs.
    """
    review = game_page.review_of(board_of(number)[0], request.user, sent.text)
    notes = [Note(note.line, note.message) for note in review.notes]
    return Review(as_refusals(review.faults), notes, review.reading)


def as_refusals(faults: Iterable[tables.Fault]) -> list[Refusal]:
    return [Refusal(fault.kind, fault.rule, fault.message, fault.line) for fault in faults]


def _submit(request: TokenRequest, number: int, sent: Submission, what: str | play.Undo) -> Verdict:
    try:
        made = play.submit(number, request.user, what, step=sent.step, key=sent.key)
    except Game.DoesNotExist:
        raise no_game(number) from None
    game, stop = made.game, made.refusal
    return Verdict(
        step=game.step,
        stage=game.stage,
        status=game.result or game.status,
        notes=[Note(note["line"], note["message"]) for note in made.notes],
        refusal=Refusal(stop["kind"], stop["rule"], stop["message"], stop["line"])
        if stop
        else None,
    )
