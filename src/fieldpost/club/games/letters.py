"""The mail that a game in play causes. It is made of public facts only."""

from datetime import timedelta

from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member

STILL_AT_THE_BOARD = timedelta(minutes=5)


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
        topic=_topic(game, member),
        delay=STILL_AT_THE_BOARD if present else timedelta(),
    )


def withdraw_your_move(game: Game, member: Member) -> None:
    outbox.withdraw(_topic(game, member))


def game_over(game: Game, member: Member) -> None:
    outbox.post(member, Kind.GAMES, "games/mail/game_over.txt", {"game": game})


def _topic(game: Game, member: Member) -> str:
    return f"move of member {member.pk} in game {game.number}"
