"""New chains for the dice books, once the club has been restored from a backup."""

import secrets

from django.db.models import Q

from fieldpost.club.games.models import Game
from fieldpost.club.rolls import books
from fieldpost.club.rolls.models import Book, Salt
from fieldpost.dice.renewal import Renewal
from fieldpost.dice.verifiable import Chain, digest_after


def renew_books() -> list[Book]:
    """Those that can still take a roll, and with them all that are yet to be opened."""
    Salt.objects.all().delete()
    Salt.objects.create(secret=secrets.token_hex(32))
    in_use = Book.objects.filter(Q(game=None) | Q(game__stage=Game.Stage.RUNNING))
    renewed = [book for book in in_use.order_by("pk") if not books.is_full(book)]
    for book in renewed:
        book.secret = secret = secrets.token_bytes(32)
        line = str(Renewal(len(book.renewal_lines) + 1, book.length, Chain(secret).end.hex()))
        book.renewal_lines.append(line)
        book.digest = digest_after(bytes.fromhex(book.digest), [line]).hex()
        book.size += len(line) + books.COMMENT_BYTES
        book.save()
    return renewed
