"""One account a person: finding addresses that probably reach the same mailbox."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import QuerySet

from fieldpost.club.members import addresses
from fieldpost.club.members.models import BARRED, FormerAddress, Member, Role
from fieldpost.club.officers.letters import tell


class Use(NamedTuple):
    """A member's use of an address, now or in the past."""

    member_id: int
    address: str
    is_former: bool
    is_barred: bool


def mailbox(address: str) -> str:
    """The address without its case, dots or `+tag`."""
    name, _, domain = address.lower().rpartition("@")
    return f"{(name.partition('+')[0] or name).replace('.', '')}@{domain}"


def likeness(address: str) -> str:
    """The mark of its mailbox, which differs from that of any address."""
    return addresses.mark(f"like {mailbox(address)}")


def likely_duplicates() -> list[list[Use]]:
    """First the groups that hold a barred member, and then those with the newest member."""
    mailboxes = _mailboxes(Member.objects.exclude(email=""), FormerAddress.objects.all())
    groups = [sorted(uses.values()) for uses in mailboxes.values() if len(uses) > 1]
    return sorted(groups, key=_urgency, reverse=True)


def flag_if_barred(member: Member, **_: Any) -> None:
    """Tell the moderators if a member's new address is like one that a barred member used."""
    barred = Member.objects.filter(standing__in=BARRED).exclude(pk=member.pk)
    mailboxes = _mailboxes(barred, FormerAddress.objects.filter(member__in=barred))
    erased = barred.filter(address_marks__digest=likeness(member.email))
    if uses := {*mailboxes.get(mailbox(member.email), ()), *erased.values_list("pk", flat=True)}:
        context = {"suspect": member, "barred": barred.filter(pk__in=uses)}
        tell(Role.MODERATOR, "officers/mail/duplicate.txt", context, except_=[member])


def _mailboxes(
    members: QuerySet[Member], former: QuerySet[FormerAddress]
) -> dict[str, dict[int, Use]]:
    """Each mailbox's uses by member, a present address in preference to a former one."""
    found: dict[str, dict[int, Use]] = defaultdict(dict)
    for is_former, rows in (
        (True, former.values_list("member", "email", "member__standing")),
        (False, members.values_list("pk", "email", "standing")),
    ):
        for pk, address, standing in rows:
            found[mailbox(address)][pk] = Use(pk, address, is_former, standing in BARRED)
    return found


def _urgency(group: list[Use]) -> tuple[bool, int]:
    return any(use.is_barred for use in group), group[-1].member_id
