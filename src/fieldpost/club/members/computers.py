"""The rows by which the computer holds seats. They have no address and no password."""

from collections.abc import Collection
from itertools import count

from django.contrib.auth.hashers import make_password

from fieldpost.club.members.models import Level, Member


def computer(level: Level, besides: Collection[Member] = ()) -> Member:
    """Each place in one game takes another. No person's nickname can have brackets."""
    names = (f"Computer {n} ({level})" if n > 1 else f"Computer ({level})" for n in count(1))
    taken = {member.nickname for member in besides}
    return Member.with_computers.get_or_create(
        nickname=next(name for name in names if name not in taken),
        defaults={"level": level, "password": make_password(None)},
    )[0]
