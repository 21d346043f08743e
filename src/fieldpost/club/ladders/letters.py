"""What a ladder writes to its players."""

from collections.abc import Iterable

from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member


def tell(members: Iterable[Member], letter: str, **context: object) -> None:
    for member in members:
        outbox.post(member, Kind.LADDERS, f"ladders/mail/{letter}.txt", context)
