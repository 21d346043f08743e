from collections.abc import Iterable

from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member


def tell(
    members: Iterable[Member], kind: Kind, letter: str, *, topic: str = "", **context: object
) -> None:
    for member in members:
        outbox.post(member, kind, f"clocks/mail/{letter}.txt", context, topic=topic)
