"""A game's letters form one thread. Each one's id says how much of the game it told."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from secrets import token_hex

from fieldpost.club.correspondence.addresses import address_of
from fieldpost.club.games import renewed
from fieldpost.club.games.models import Game
from fieldpost.club.mail.envelope import own_domain
from fieldpost.club.mail.threads import Thread
from fieldpost.club.members.models import Member

_ID = re.compile(r"<game([0-9]{1,12})\.step([0-9]{1,10})\.entry([0-9]{1,10})\.[0-9a-f]+@", re.I)


@dataclass(frozen=True)
class Mark:
    """How far a game had come. Before it has a board, it has no entry."""

    step: int = 0
    entry: int = 0


def thread_of(game: Game, member: Member, told: Mark, answering: str | None = None) -> Thread:
    """`answering` is the id of the member's message, which may have had none."""
    domain = own_domain()
    root = f"<game{game.number}@{domain}>"
    return Thread(
        f"<game{game.number}.step{told.step}.entry{told.entry}.{token_hex(8)}@{domain}>",
        (root, answering) if answering else (root,),
        "" if game.is_over else address_of(game, member),
        is_answer=answering is not None,
    )


def mark_of_round(game: Game) -> Mark:
    """In a simultaneous game only a new round makes a reply stale, so it stands for the step.

    The game's own step stands for the entry.
    """
    return Mark(game.sitting.round, entry=game.step or 1) if game.started_at else Mark()


def is_lost(game: Game, mark: Mark) -> bool:
    """Whether its letter told of play that a restore from a backup has lost."""
    return renewed.is_lost(game, mark.entry if game.is_simultaneous else mark.step)


def addressing(game: Game, member: Member, **_: object) -> Thread:
    """For a letter that is no report, and so tells no more than the last one did."""
    if game.is_simultaneous:
        return thread_of(game, member, mark_of_round(game))
    row = game.correspondents.filter(member=member).first()
    return thread_of(game, member, Mark(row.told_step, row.told_entry) if row else Mark())


def answered(game: Game, references: Iterable[str]) -> Mark | None:
    """What the letter that a message replies to had told, if it replies to one."""
    ours = (found for found in map(_ID.match, references) if found)
    found = next((found for found in ours if int(found[1]) == game.number), None)
    return Mark(int(found[2]), int(found[3])) if found else None


def is_our_own(message_id: str) -> bool:
    return bool(_ID.match(message_id))
