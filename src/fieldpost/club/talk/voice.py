"""What the board and games both ask of a writer."""

from collections.abc import Callable

from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal


def take_turn(member: Member) -> Member:
    """Queue behind their other requests, so that neither a double click nor a flood slips by."""
    return Member.objects.select_for_update(no_key=True).get(pk=member.pk)


def obstacle(check: Callable[..., None], *args: object) -> str:
    """Why `check` would refuse, for a page to say before anything is typed."""
    try:
        check(*args)
    except Refusal as refusal:
        return refusal.message
    return ""
