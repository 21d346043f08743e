"""The mail that a game causes. It is made of public facts only."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member

STILL_AT_THE_BOARD = timedelta(minutes=5)


def tell(
    members: Iterable[Member], letter: str, game: Game, kind: Kind = Kind.GAMES, **context: object
) -> None:
    for member in members:
        outbox.post(member, kind, f"games/mail/{letter}.txt", {"game": game, **context})


def your_move(game: Game, member: Member) -> None:
    # In live play the move passes back and forth with every round of a battle. So the letter to
    # someone who has just played is held back, and withdrawn if they move before it goes.
    recently = timezone.now() - STILL_AT_THE_BOARD
    present = game.submissions.filter(member=member, received_at__gt=recently).exists()
    outbox.post(
        member,
        Kind.MOVES,
        "games/mail/your_move.txt",
        {"game": game},
        topic=call_topic(game, member),
        delay=STILL_AT_THE_BOARD if present else timedelta(),
    )


def call_topic(game: Game, member: Member) -> str:
    """Of any letter which says that the game waits for this member."""
    return f"move of member {member.pk} in game {game.number}"


def withdraw_call(game: Game, member: Member) -> None:
    outbox.withdraw(call_topic(game, member))


def game_over(game: Game, *, corrected: bool = False) -> None:
    members = game.members()
    alone = len(members) == 1 and game.ending in (Game.Ending.PLAYED, Game.Ending.CONCEDED)
    if alone or game.ending == Game.Ending.IMPORTED:
        return
    ruled = game.ending in (Game.Ending.RULING, Game.Ending.FORFEIT) and not game.nulled
    tell(members, "game_over", game, Kind.ESSENTIAL if ruled else Kind.GAMES, corrected=corrected)
