"""Opening a game and filling its seats.

Each player sees the end of the game's dice chain on the very form that takes their entropy: the
chain of the member who opens a game was reserved when that form was shown.
"""

import secrets
from collections.abc import Sequence

from django.db import transaction

from fieldpost import catalogue
from fieldpost.club.games import live, play
from fieldpost.club.games.models import DiceChain, Game, Seat
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member
from fieldpost.dice.verifiable import Chain
from fieldpost.refusal import Refusal

MAX_WAITING_GAMES = 20


def reserved_chain(member: Member) -> DiceChain:
    """The dice of the next game that this member opens."""
    if reserved := DiceChain.objects.filter(reserved_for=member).first():
        return reserved
    secret = secrets.token_bytes(32)
    fields = {"secret": secret, "end": Chain(secret).end.hex()}
    return DiceChain.objects.get_or_create(reserved_for=member, defaults=fields)[0]


@transaction.atomic
def open_game(
    member: Member,
    *,
    edition: str,
    options: Sequence[str],
    side: str,
    opponent: Member | None,
    chain_end: str,
    words: str,
) -> Game:
    """Open a game to anyone, invite an opponent to it, or start it against oneself."""
    catalogue.check_options(edition, options)
    waiting = Game.objects.filter(opened_by=member, stage=Game.Stage.WAITING)
    if opponent != member and waiting.count() >= MAX_WAITING_GAMES:
        raise Refusal(
            "limit", f"{MAX_WAITING_GAMES} of your games wait for an opponent. Withdraw one first."
        )
    if not DiceChain.objects.filter(reserved_for=member, end=chain_end).update(reserved_for=None):
        raise Refusal(
            "chain-used",
            "You have already opened a game with this form. Send it again to open another, with "
            "the new dice chain below.",
        )
    game = Game.objects.create(
        edition=edition,
        options=list(options),
        opened_by=member,
        dice=DiceChain.objects.get(end=chain_end),
        entropy_words={side: _or_random(words)},
    )
    Seat.objects.bulk_create(
        Seat(game=game, name=name, side=side, member=member)
        if of_side == side
        else Seat(game=game, name=name, side=of_side, member=opponent, invited=bool(opponent))
        for of_side, names in game.edition_info.sides.items()
        for name in names
    )
    if opponent == member:
        return join(game.number, member, words)
    if opponent:
        context = {"game": game, "member": opponent, "side": side_for(game, opponent)}
        outbox.post(
            opponent, Kind.GAMES, "lobby/mail/invitation.txt", context, topic=_invitation(game)
        )
    return game


def side_for(game: Game, member: Member | None) -> str | None:
    """The side that this member could take in a waiting game."""
    for seat in game.seats.all():
        if seat.member_id is None or (member and seat.invited and seat.member_id == member.pk):
            return seat.side
    return None


@transaction.atomic
def join(number: int, member: Member, words: str) -> Game:
    game = _waiting_game(number)
    if not (side := side_for(game, member)):
        raise Refusal("seat-taken", f"{game} is kept for the member who was invited.")
    game.seats.filter(side=side).update(member=member, invited=False)
    game.entropy_words[side] = _or_random(words)
    game.save()
    outbox.withdraw(_invitation(game))
    if not game.seats.exclude(member__isnull=False, invited=False).exists():
        play.start(game, member)
    return game


@transaction.atomic
def decline(number: int, member: Member) -> None:
    game = _waiting_game(number)
    if not game.seats.filter(member=member, invited=True).exists():
        raise Refusal("not-invited", f"You have no invitation to game {number}.")
    _call_off(game)
    context = {"game": game, "member": game.opened_by, "invited": member}
    outbox.post(game.opened_by, Kind.GAMES, "lobby/mail/declined.txt", context)


@transaction.atomic
def withdraw(number: int, member: Member) -> None:
    game = _waiting_game(number)
    if game.opened_by != member:
        raise Refusal("not-yours", f"Only {game.opened_by}, who opened the game, can withdraw it.")
    _call_off(game)


def _waiting_game(number: int) -> Game:
    game = Game.objects.select_for_update().get(number=number)
    if game.stage != Game.Stage.WAITING:
        fate = "has already started" if game.has_started else "was called off"
        raise Refusal("not-waiting", f"{game} {fate}.")
    return game


def _call_off(game: Game) -> None:
    game.stage = Game.Stage.CALLED_OFF
    game.save()
    outbox.withdraw(_invitation(game))
    transaction.on_commit(live.nudge)


def _invitation(game: Game) -> str:
    return f"invitation to game {game.number}"


def _or_random(words: str) -> str:
    return words or f"left to the club {secrets.token_hex(16)}"
