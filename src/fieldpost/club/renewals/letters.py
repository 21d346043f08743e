"""Telling members that the club was restored, and what their dice are now sealed in.

The worker writes these letters out: whoever restores may not have the club's address and mail set.
"""

from collections import defaultdict
from collections.abc import Iterable

from fieldpost.club.games.models import Draw, Game
from fieldpost.club.games.signals import awaited
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member
from fieldpost.club.rolls.books import games_chain_end
from fieldpost.club.rolls.models import Book


def tell_players(game: Game) -> None:
    """Whatever mail they have chosen: one who is not told would wait for a move that is gone."""
    context = {
        "game": game,
        "chain_end": game.dice.end if game.dice else games_chain_end(game),
        "draw": Draw.objects.filter(game=game).first() if game.bids_are_sealed else None,
    }
    outbox.post_to_all(game.members(), Kind.ESSENTIAL, "renewals/mail/game.txt", context)
    if game.has_started and game.dice:
        # That gives them the position, in a letter that they can reply to.
        for player in game.players.exclude(waiting_since=None):
            awaited.send(Game, game=game, member=player.member)


def tell_rollers(books: Iterable[Book]) -> None:
    shelves = defaultdict[Member, list[Book]](list)
    for book in books:
        for member in book.members.all():
            shelves[member].append(book)
    for member, own in shelves.items():
        outbox.post_to_all([member], Kind.DICE, "renewals/mail/books.txt", {"books": own})
