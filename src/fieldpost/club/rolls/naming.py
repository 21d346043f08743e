"""Finding the members whom a request names."""

import re
from collections.abc import Sequence

from django.db.models import QuerySet
from django.db.models.functions import Lower

from fieldpost.club.members.models import NICKNAME_LENGTH, Member, Standing
from fieldpost.club.rolls.rolling import MOST_MEMBERS
from fieldpost.refusal import Refusal, Unreadable


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def owners_of(addresses: Sequence[str]) -> list[Member] | None:
    """Their owners in order, each once; or None unless all are confirmed and in good standing."""
    wanted = list(dict.fromkeys(address.lower() for address in addresses))
    _check_count(len(wanted) - 1)
    if not all(address.isprintable() for address in wanted):
        return None
    found = _active().alias(address=Lower("email")).filter(address__in=wanted)
    owners = {member.email.lower(): member for member in found}
    return [owners[address] for address in wanted] if owners.keys() >= set(wanted) else None


def members_named(text: str) -> list[Member]:
    """From nicknames and addresses, with spaces or commas between them."""
    addresses = [word.strip("<>") for word in words_of(text) if "@" in word]
    members = []
    for piece in re.split(r"[,;]|[^\s,;]*@[^\s,;]*", text):
        words = piece.split()
        while words:
            members.append(_take_nickname(words))
            _check_count(len(members))
    # Last, and without saying which: a guess at an address is answered only by a roll that its
    # owner is told of.
    if (owners := owners_of(addresses)) is None:
        raise Refusal(
            "address",
            "Not every address here is that of an active member. Check them, or give nicknames.",
        )
    members = list(dict.fromkeys(members + owners))
    _check_count(len(members))
    return members


def _take_nickname(words: list[str]) -> Member:
    """The longest nickname with which the words begin, since a nickname may hold spaces."""
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length])
        if len(name) <= NICKNAME_LENGTH and (
            member := _active().filter(nickname__iexact=name).first()
        ):
            del words[:length]
            return member
    raise Refusal("nickname", f"No active member is called {words[0]}.")


def _active() -> QuerySet[Member]:
    return Member.objects.confirmed().filter(is_active=True, standing=Standing.ACTIVE)


def _check_count(others: int) -> None:
    if others > MOST_MEMBERS:
        raise Unreadable("limit", f"A roll goes to at most {MOST_MEMBERS} other members.")
