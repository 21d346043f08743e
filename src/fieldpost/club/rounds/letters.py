"""The club's notices about a simultaneous game. They are made of public facts only."""

from collections.abc import Iterable

from fieldpost.club.games import letters
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member
from fieldpost.club.rounds.models import Sitting


def tell(
    sitting: Sitting,
    members: Iterable[Member],
    subject: str,
    words: str,
    kind: Kind = Kind.GAMES,
    *,
    lines: tuple[str, ...] = (),
) -> None:
    """`lines` are what the reader might send in reply."""
    context = {"sitting": sitting, "subject": subject, "words": words, "lines": lines}
    for member in members:
        letters.post(sitting.game, member, kind, "rounds/mail/notice.txt", context)


def call(sitting: Sitting, member: Member, letter: str, kind: Kind) -> None:
    """A letter that is withdrawn if its reader acts before it has gone."""
    game = sitting.game
    topic = letters.call_topic(game, member)
    letters.post(game, member, kind, f"rounds/mail/{letter}.txt", {"sitting": sitting}, topic)


def others(sitting: Sitting, member: Member | None) -> list[Member]:
    return [desk.member for desk in sitting.desks() if desk.member != member]
