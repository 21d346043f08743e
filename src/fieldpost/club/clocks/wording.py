"""Members and times, as refusals and the log name them."""

from collections.abc import Iterable
from datetime import datetime

from fieldpost.club.members.models import Member


def names(members: Iterable[Member]) -> str:
    return " and ".join(map(str, members))


def when(time: datetime, reader: Member) -> str:
    local = time.astimezone(reader.zone)
    return f"{local.day} {local:%B %Y, %H:%M %Z}"
