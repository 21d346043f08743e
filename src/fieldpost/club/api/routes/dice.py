"""The dice server: books of rolls for games that are played elsewhere."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Body, Path, Query
from pydantic import Field

from fieldpost.club.api.refusals import NotFound
from fieldpost.club.api.routes.history import Record
from fieldpost.club.api.routing import Access, Routes, TokenRequest
from fieldpost.club.api.shapes import (
    NO_NUL,
    Answer,
    Id,
    Key,
    Name,
    Nickname,
    Paging,
    Sent,
    example,
)
from fieldpost.club.rolls import books, models, naming, rolling
from fieldpost.club.rolls.forms import MOST_DICE, MOST_LINES
from fieldpost.dice.book import Shape
from fieldpost.refusal import Refusal

routes = Routes("Dice")

Text = Annotated[str, Field(pattern=NO_NUL)]


class Book(Answer):
    """The rolls of one game that is played elsewhere, or of one circle of members."""

    number: int
    """The club's number for it."""
    game: int | None
    """The reported game that it is kept for."""
    volume: int
    """From 1. A book that is full is continued in another."""
    members: list[Nickname]
    """Who may roll in it."""
    chain_end: str
    """The public end of its dice chain. It changes only if the club is restored from a backup."""
    rolls: int
    """How many it holds."""
    rolled_at: datetime
    """The time of its latest."""


class BookList(Answer):
    """A page of dice books, the highest number first."""

    total: int
    """On all pages."""
    books: list[Book]
    """On this one."""


class Roll(Answer):
    """One request and its dice."""

    book: int
    """Its book's number."""
    number: int
    """In its book, from 1."""
    source: Annotated[str, Field(examples=["plain"])]
    """`plain`, `battle` or `triplea`."""
    roller: Nickname
    """Who asked. TripleA does not say, so for it this is the first player that it named."""
    turn: str
    """As the roller gave it."""
    purpose: str
    """Likewise."""
    forces: str
    """Likewise."""
    sides: int
    """Of each die."""
    rows: Annotated[list[list[int]], Field(examples=[[[1, 6, 3]]])]
    """The faces, a row for each line. A battle has the attacker's and then the defender's."""
    repeats: bool
    """An earlier roll had the same turn and purpose, and it is that which counts."""
    link: str
    """The link of the dice chain that it revealed."""
    rolled_at: datetime
    """When."""


class RollList(Answer):
    """A page of a book's rolls, the oldest first."""

    total: int
    """On all pages."""
    rolls: list[Roll]
    """On this one."""


class NextChain(Answer):
    """The dice of the next book that you open with no game."""

    chain_end: str
    """The chain's public end."""


class BookFilter(Paging):
    game: Id | None = None
    """Only those of this reported game."""
    member: Name | None = None
    """Only those of the member with this nickname."""


class RollRequest(Sent):
    """Six-sided dice to roll. All of it but the key goes in a public log."""

    model_config = example(key="7c1e90ab", dice=3, purpose="Battle in Karelia", entropy="west")

    key: Key
    """Any new text in ASCII. A request that is sent again with the same key gets the same dice."""
    dice: Annotated[int, Field(ge=1, le=MOST_DICE)]
    """In a line."""
    lines: Annotated[int, Field(ge=1, le=MOST_LINES)] = 1
    """How many lines."""
    purpose: Annotated[Text, Field(min_length=1, max_length=models.PURPOSE_LENGTH)]
    """What it is for. Of two rolls with the same turn and purpose, the first counts."""
    game: Id | None = None
    """A running game of yours that is played elsewhere."""
    turn: Annotated[Text, Field(max_length=models.TURN_LENGTH)] = ""
    """Such as `Germany 3`. A roll for a game needs it."""
    forces: Annotated[Text, Field(max_length=models.PURPOSE_LENGTH)] = ""
    """For a battle, who fights."""
    others: Annotated[list[Name], Field(max_length=rolling.MOST_MEMBERS)] = []
    """The nicknames of members who are mailed it too. A game's players are anyway."""
    entropy: Annotated[Text, Field(max_length=models.ENTROPY_LENGTH)] = ""
    """Your share of the randomness."""


@routes.post("/dice/rolls", status=201)
def roll_dice(request: TokenRequest, sent: Body[RollRequest]) -> Roll:
    """Roll dice for a game that is played elsewhere."""
    if sent.game and not sent.turn.strip():
        raise Refusal("turn", "A roll for a game needs a `turn`.")
    wanted = rolling.Request(
        request.user,
        Shape(sent.dice, sent.lines),
        game=sent.game,
        others=naming.members_named(request.user, ",".join(sent.others)),
        turn=sent.turn,
        purpose=sent.purpose,
        forces=sent.forces,
        entropy=sent.entropy,
        key=sent.key,
    )
    return _roll(rolling.roll(wanted))


@routes.get("/dice/chain", access=Access.MEMBER)
def get_next_chain(request: TokenRequest) -> NextChain:
    """The chain that your next new book will have.

    Noting it before you give your share proves that the club did not choose the first roll.
    """
    return NextChain(books.next_chain_end(request.user))


@routes.get("/dice/books")
def list_books(request: HttpRequest, asked: Query[BookFilter]) -> BookList:
    """List dice books."""
    shelf = models.Book.objects.prefetch_related("members").order_by("-pk")
    if asked.game:
        shelf = shelf.filter(game=asked.game)
    if asked.member:
        shelf = shelf.filter(members__nickname__iexact=asked.member)
    return BookList(shelf.count(), [*map(_told, shelf[asked.window])])


@routes.get("/dice/books/{int:book}/rolls")
def list_book_rolls(request: HttpRequest, book: Path[Id], asked: Query[Paging]) -> RollList:
    """A book's rolls."""
    found = _book(book)
    return RollList(found.length, [*map(_roll, found.rolls.select_related("roller")[asked.window])])


@routes.get("/dice/books/{int:book}/record")
def export_book(request: HttpRequest, book: Path[Id]) -> Record:
    """Export a book, signed."""
    return Record(books.signed_book(_book(book)))


def _book(number: int) -> models.Book:
    if not (book := models.Book.objects.filter(pk=number).first()):
        raise NotFound(f"The club has no dice book {number}.")
    return book


def _told(book: models.Book) -> Book:
    members = sorted(member.nickname for member in book.members.all())
    return Book(
        book.pk,
        book.game_id,
        book.volume,
        members,
        book.present_chain_end,
        book.length,
        book.rolled_at,
    )


def _roll(roll: models.Roll) -> Roll:
    return Roll(
        book=roll.book_id,
        number=roll.number,
        source=roll.source,
        roller=roll.roller.nickname,
        turn=roll.turn,
        purpose=roll.purpose,
        forces=roll.forces,
        sides=roll.sides,
        rows=roll.rows,
        repeats=roll.repeats_id is not None,
        link=roll.link,
        rolled_at=roll.rolled_at,
    )
