"""The mail that a game causes. It is made of public facts only."""

from collections.abc import Iterable, Mapping
from typing import Any

from fieldpost.club.games import signals
from fieldpost.club.games.models import Game
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.threads import Thread
from fieldpost.club.members.models import Member


def tell(
    members: Iterable[Member], letter: str, game: Game, kind: Kind = Kind.GAMES, **context: object
) -> None:
    for member in members:
        post(game, member, kind, f"games/mail/{letter}.txt", context)


def post(
    game: Game,
    member: Member,
    kind: Kind,
    template: str,
    context: Mapping[str, object],
    topic: str = "",
) -> None:
    """Write in the game's thread. The template learns whether a reply would be read."""
    if member.is_computer:
        return
    thread = thread_for(game, member)
    context = {"game": game, "by_mail": bool(thread and thread.reply_to), **context}
    outbox.post(member, kind, template, context, topic=topic, thread=thread)


def thread_for(game: Game, member: Member) -> Thread | None:
    threads: Iterable[tuple[object, Any]] = signals.addressing.send(Game, game=game, member=member)
    return next((found for _, found in threads), None)


def your_move(game: Game, member: Member) -> None:
    if game.has_board:
        signals.awaited.send(Game, game=game, member=member)
    else:
        post(game, member, Kind.MOVES, "games/mail/your_move.txt", {}, call_topic(game, member))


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
