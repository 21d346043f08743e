"""Finding the members whom a request names."""

import re
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.members.models import NICKNAME_LENGTH, Member, Standing
from fieldpost.club.rolls.models import WrongAddress
from fieldpost.club.rolls.rolling import MOST_MEMBERS
from fieldpost.refusal import Refusal, Unreadable

WRONG_ADDRESSES_A_DAY = 10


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


def members_named(asker: Member, text: str) -> list[Member]:
    """From nicknames and addresses, with spaces or commas between them."""
    addresses = [word.strip("<>") for word in words_of(text) if "@" in word]
    members = []
    for piece in re.split(r"[,;]|[^\s,;]*@[^\s,;]*", text):
        words = piece.split()
        while words:
            members.append(_take_nickname(words))
            _check_count(len(members))
    members = list(dict.fromkeys(members + (_guessed(asker, addresses) if addresses else [])))
    _check_count(len(members))
    return members


def _guessed(asker: Member, addresses: list[str]) -> list[Member]:
    """Nobody is told which address was wrong, or may work through a list of them."""
    wrong = WrongAddress.objects.filter(member=asker)
    with transactions.alongside():
        Member.objects.select_for_update(no_key=True).get(pk=asker.pk)
        wrong.filter(named_at__lt=timezone.now() - timedelta(days=1)).delete()
        if wrong.count() >= WRONG_ADDRESSES_A_DAY:
            raise Refusal(
                "address", "You have named too many wrong addresses today: give nicknames."
            )
        if owners := owners_of(addresses):
            return owners
        WrongAddress.objects.create(member=asker)
    raise Refusal(
        "address", "Not every address here is an active member's. Check them, or give nicknames."
    )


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
