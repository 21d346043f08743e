"""Giving and taking offices."""

from django.urls import reverse

from fieldpost.club import transactions
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members import administrator
from fieldpost.club.members.access import require_office
from fieldpost.club.members.models import Member, Office, Role
from fieldpost.club.officers.log import record
from fieldpost.refusal import Refusal

DUTIES = {
    Role.ADMINISTRATOR: "Appoints officers, looks after accounts and ladders, and keeps order.",
    Role.MODERATOR: "Keeps the code of conduct: hears reports, and warns, mutes or dismisses.",
    Role.COMMANDER: "Decides forfeits and disputed results, and corrects results.",
    Role.DIRECTOR: "Settles disputes about the rules. A ruling is final, and sets no precedent.",
}


@transactions.alone()
def appoint(officer: Member, member: Member, role: Role, reason: str = "") -> None:
    _require_administrator(officer)
    if not Member.objects.invitable().filter(pk=member.pk).exists():
        message = f"{member} cannot hold an office: that takes an active member who has signed in."
        raise Refusal("appoint", message)
    _, is_new = Office.objects.get_or_create(member=member, role=role)
    if not is_new:
        raise Refusal("appoint", f"{member} is {role.label} already.")
    _announce(officer, member, role, reason, "appointed")


@transactions.alone()
def remove(officer: Member, member: Member, role: Role, reason: str = "") -> None:
    _require_administrator(officer)
    if role == Role.ADMINISTRATOR:
        require_successor(member)
    removed, _ = Office.objects.filter(member=member, role=role).delete()
    if not removed:
        raise Refusal("remove", f"{member} is not {role.label}.")
    _announce(officer, member, role, reason, "removed")


def require_successor(member: Member) -> None:
    """Call it in the transaction that takes a member out of office, or out of the club."""
    _lock_administrators()
    if list(Member.objects.officers(Role.ADMINISTRATOR)) == [member]:
        message = f"{member} is the club's last administrator. Appoint another first."
        raise Refusal("last-administrator", message)


@transactions.alone()
def appoint_by_link(member: Member, token: str) -> bool:
    if not (member.in_good_standing and administrator.appoint(member, token)):
        return False
    what = "became Administrator, by the link that the server gives its host"
    record(member, what, link=reverse("officers:index"))
    return True


def _lock_administrators() -> None:
    """So that two of them cannot remove each other at once."""
    list(Office.objects.select_for_update().filter(role=Role.ADMINISTRATOR).order_by("pk"))


def _require_administrator(officer: Member) -> None:
    _lock_administrators()
    require_office(Member.objects.get(pk=officer.pk), Role.ADMINISTRATOR)


def _announce(officer: Member, member: Member, role: Role, reason: str, verb: str) -> None:
    what = f"{verb} {member} as {role.label}"
    record(officer, what, reason=reason, link=reverse("officers:index"))
    context = {"officer": officer, "title": role.label, "duties": DUTIES[role], "reason": reason}
    outbox.post(member, Kind.ESSENTIAL, f"officers/mail/{verb}.txt", context)
