"""The only code that rolls dice in a book."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.limits import rates
from fieldpost.club.members.models import Member
from fieldpost.club.rolls import books, letters
from fieldpost.club.rolls.models import ENTROPY_LENGTH, PURPOSE_LENGTH, TURN_LENGTH, Roll
from fieldpost.dice.book import Shape, key_of
from fieldpost.dice.verifiable import digest_after
from fieldpost.refusal import Refusal

MOST_MEMBERS = 10
"""Who may be named in one request, beside the roller."""

REPEATS_WITHIN = timedelta(hours=1)
"""Without a game and a turn, the same purpose may well come up again on another day."""


@dataclass(frozen=True)
class Request:
    roller: Member
    shape: Shape
    source: Roll.Source = Roll.Source.PLAIN
    game: int | None = None
    others: Collection[Member] = ()
    turn: str = ""
    purpose: str = ""
    forces: str = ""
    entropy: str = ""
    key: str = ""
    """A request that is sent again under the same key gets the dice of the first."""


@transactions.alongside()
def roll(request: Request) -> Roll:
    """The roll and its mail are stored both or neither. A `Refusal` means that none was made."""
    new = Roll(
        source=request.source,
        roller=request.roller,
        key=request.key,
        turn=for_the_log(request.turn, TURN_LENGTH),
        purpose=for_the_log(request.purpose, PURPOSE_LENGTH),
        forces=for_the_log(request.forces),
        entropy=for_the_log(request.entropy, ENTROPY_LENGTH),
        sides=request.shape.sides,
    )
    # Before the game is asked, since it may have ended; and again once nobody can slip in.
    if first := _sent_before(new, request):
        return first
    new.book = books.book_for(request.roller, request.game, request.others)
    if first := _sent_before(new, request):
        return first
    new.rows = request.shape.roll(draw(new, request.shape))
    enter(new, request.others)
    letters.schedule(new)
    return new


def for_the_log(text: str, most: int | None = None) -> str:
    """Somebody's words as a public log holds them: on one line, and with no e-mail address."""
    words = "".join(letter if letter.isprintable() else " " for letter in text).split()
    shown = ("[address]" if re.search(r"\w@[\w-]+\.\w", word) else word for word in words)
    return " ".join(shown)[:most].rstrip()


def draw(new: Roll, shape: Shape | None) -> bytes:
    """Give a request its book's next number and link, and say the key of its dice."""
    book = new.book
    new.number, new.digest_before, new.rolled_at = book.length + 1, book.digest, timezone.now()
    link = book.next_link()
    new.link = link.hex()
    return key_of(link, digest_after(bytes.fromhex(book.digest), new.request_lines(shape)))


def enter(new: Roll, others: Collection[Member]) -> None:
    """Write a roll that was drawn into its book."""
    book, lines = new.book, new.lines()
    _check_rate(new)
    new.matter = _matter(new)
    new.repeats = new.repeats or _first_of_its_matter(new)
    new.save()
    new.copied_to.add(*set(others).difference(book.members.all()))
    book.length, book.rolled_at = new.number, new.rolled_at
    book.size += len("\n".join(lines).encode()) + books.COMMENT_BYTES
    book.digest = digest_after(bytes.fromhex(book.digest), lines).hex()
    book.save()
    new.roller.note_activity()
    if book.game_id and not new.is_test:
        Game.objects.filter(number=book.game_id, has_begun=False).update(has_begun=True)


def _sent_before(new: Roll, request: Request) -> Roll | None:
    same_key = Roll.objects.filter(roller=new.roller, source=new.source, key=new.key)
    if not new.key or not (first := same_key.first()):
        return None
    told = {*first.book.members.all(), *first.copied_to.all()}
    if (
        (first.book.game_id, first.shape) != (request.game, request.shape)
        or (first.turn, first.purpose, first.forces) != (new.turn, new.purpose, new.forces)
        or not told.issuperset(request.others)
    ):
        raise Refusal(
            "key-reused",
            f"This request was already used for roll {first.number} of {str(first.book).lower()}, "
            "which asked for something else. Send it as a new one to roll anew.",
        )
    return first


def _check_rate(new: Roll) -> None:
    own = Roll.objects.filter(roller=new.roller)
    if new.source == Roll.Source.TRIPLEA:
        rates.TRIPLEA_IN_A_BOOK.check_rows(new.book.rolls.filter(source=new.source), "rolled_at")
        rates.TRIPLEA.check_rows(own.filter(source=new.source), "rolled_at")
    else:
        rates.ROLLS.check_rows(own.exclude(source=Roll.Source.TRIPLEA), "rolled_at")


def _matter(new: Roll) -> str:
    if not new.purpose or new.is_test:
        return ""
    # TripleA gives one annotation to several requests, such as a gun's dice and its victims.
    shape = new.shape if new.source == Roll.Source.TRIPLEA else ""
    about = f"{new.book.kept_for}\n{new.turn.replace(' ', '')}\n{new.purpose}\n{shape}"
    return sha256(about.casefold().encode()).hexdigest()


def _first_of_its_matter(new: Roll) -> Roll | None:
    if not new.matter:
        return None
    alike = Roll.objects.filter(matter=new.matter)
    if not (new.book.game_id and new.turn):
        alike = alike.filter(rolled_at__gt=new.rolled_at - REPEATS_WITHIN)
    first = alike.first()
    return first and (first.repeats or first)
