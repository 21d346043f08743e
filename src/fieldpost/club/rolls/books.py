"""Which book a roll goes in, the chain behind it, and the book as signed text."""

from collections.abc import Collection
from datetime import UTC
from heapq import merge
from operator import itemgetter

from django.conf import settings
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.crypto import salted_hmac

from fieldpost import proof
from fieldpost.club.games.models import Game
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.rolls.models import Book, Roll, Salt
from fieldpost.dice.book import Head, omission_line
from fieldpost.dice.verifiable import EMPTY_DIGEST, Chain, digest_after
from fieldpost.refusal import Refusal

# So that `fieldpost verify` reads any book. The chain has links for many more rolls than fit.
FULL_BYTES = 3_500_000
COMMENT_BYTES = 200


def book_for(roller: Member, game_number: int | None, others: Collection[Member]) -> Book:
    """The book in which they may roll now. It is theirs alone until the transaction ends."""
    game = _running_game(roller, game_number) if game_number is not None else None
    # Holding the roller's row makes their keys, their allowance and their next chain exact.
    require_standing(Member.objects.select_for_update(no_key=True).get(pk=roller.pk))
    if game:
        kept_for, members = f"game {game.number}", set(players_of(game))
    else:
        members = {roller, *others}
        kept_for = f"members {' '.join(map(str, sorted(member.pk for member in members)))}"
    shelf = Book.objects.select_for_update().filter(kept_for=kept_for)
    book = shelf.order_by("volume").last()
    if book is None or is_full(book):
        volume = book.volume + 1 if book else 1
        secret = _games_secret(game, volume) if game else _next_secret(roller)
        new = {"game": game, "opened_by": roller, "secret": secret, "chain_end": _end(secret)}
        book, opened = shelf.get_or_create(kept_for=kept_for, volume=volume, defaults=new)
        if opened:
            book.digest = digest_after(EMPTY_DIGEST, head_of(book).lines()).hex()
            book.save(update_fields=["digest"])
    book.members.set(members)
    return book


def players_of(game: Game) -> list[Member]:
    return list(Member.objects.filter(plays__game=game).distinct().order_by(Lower("nickname")))


def is_full(book: Book) -> bool:
    return book.size >= FULL_BYTES


def running_games(member: Member) -> list[Game]:
    games = Game.objects.filter(kind=Game.Kind.REPORTED, stage=Game.Stage.RUNNING)
    return list(games.filter(players__member=member).distinct().order_by("number"))


def _running_game(roller: Member, number: int) -> Game:
    game = Game.objects.select_for_update(no_key=True).filter(number=number).first()
    if game is None:
        raise Refusal("no-game", f"The club has no game {number}.")
    if game.kind == Game.Kind.REFEREED:
        raise Refusal(
            "refereed",
            f"Game {number} is refereed here, and the referee rolls its dice: see "
            f"{settings.CLUB_URL}{reverse('games:dice', args=[number])}",
        )
    if not game.players.filter(member=roller).exists():
        raise Forbidden("not-a-player", f"Only the players of game {number} roll in its book.")
    if game.stage != Game.Stage.RUNNING:
        state = "is over" if game.is_over else "has not started"
        raise Refusal("not-running", f"Game {number} {state}, so nothing is rolled for it.")
    return game


def games_chain_end(game: Game) -> str:
    """That of the book in which the game's next roll goes, even if it is yet to be opened."""
    book = game.dice_books.order_by("volume").last()
    if book and not is_full(book):
        return book.present_chain_end
    return _end(_games_secret(game, book.volume + 1 if book else 1))


def next_chain_end(member: Member) -> str:
    """That of the next book that the member opens without a game."""
    return _end(_next_secret(member))


def _games_secret(game: Game, volume: int) -> bytes:
    return _secret(f"game {game.number} of {game.opened_at.astimezone(UTC)}, volume {volume}")


def _next_secret(member: Member) -> bytes:
    opened = Book.objects.filter(opened_by=member, game=None).count()
    return _secret(f"member {member.pk} of {member.joined_at.astimezone(UTC)}, book {opened + 1}")


def _secret(name: str) -> bytes:
    """Derived and not drawn, so that a chain's end can be shown before its book exists."""
    name += "".join(f", salt {salt.secret}" for salt in Salt.objects.all())
    return salted_hmac("dice book", name, settings.SIGNING_KEY, algorithm="sha256").digest()


def _end(secret: bytes) -> str:
    return Chain(secret).end.hex()


def club_key() -> str:
    return proof.public_key(settings.SIGNING_KEY)


def head_of(book: Book) -> Head:
    return Head(book.pk, book.kept_for, club_key(), book.chain_end)


def signed_book(book: Book) -> str:
    rolls = book.rolls.select_related("roller", "repeats")
    written = ((roll.number, _written(roll)) for roll in rolls.iterator())
    renewals = ((renewal.after, [str(renewal)]) for renewal in book.renewals)
    paragraphs = (lines for _, lines in merge(written, renewals, key=itemgetter(0)))
    return _signed([head_of(book).lines(), *paragraphs])


def signed_slip(roll: Roll) -> str:
    """One roll, in a form that can be checked without the rest of its book."""
    head = [*head_of(roll.book).lines(), *map(str, roll.renewals)]
    if roll.number > 1:
        head.append(omission_line(roll.number - 1, roll.digest_before))
    return _signed([head, _written(roll)])


def _written(roll: Roll) -> list[str]:
    # Members may change their names, and a club that chose the time could choose among dice.
    remarks = f"# {roll.roller}, {roll.rolled_at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
    if roll.repeats:
        remarks += f". Repeats roll {roll.repeats.number}: the first counts."
    return [remarks, *roll.lines()]


def _signed(paragraphs: list[list[str]]) -> str:
    return proof.sign("\n\n".join(map("\n".join, paragraphs)), settings.SIGNING_KEY)
