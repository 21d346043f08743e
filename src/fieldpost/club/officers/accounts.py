"""What an administrator can do to a member's account."""

from django.core.exceptions import ValidationError

from fieldpost.club import transactions
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members import addresses, nicknames
from fieldpost.club.members.access import require_office
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers.log import record
from fieldpost.refusal import Refusal


@transactions.alone()
def give_address(officer: Member, member: Member, address: str, reason: str = "") -> None:
    """Let the owner of `address` claim an account that came with an old ladder."""
    require_office(officer, Role.ADMINISTRATOR)
    member = Member.objects.select_for_update().get(pk=member.pk)
    if not member.is_unclaimed:
        raise Refusal("claimed", f"{member} has a password, so only they can change their address.")
    if member.is_barred:
        raise Refusal("barred", f"The account of {member} is closed, and cannot be claimed.")
    if address.lower() in reason.lower():
        raise Refusal("private", "Every member can read the reason. Leave the address out of it.")
    addresses.replace(member, address)
    what = f"gave an address to the unclaimed account of {member}"
    record(officer, what, reason=reason, link=member.get_absolute_url())
    outbox.post(member, Kind.ESSENTIAL, "officers/mail/claim.txt", {"officer": officer})


@transactions.alone()
def rename(officer: Member, member: Member, nickname: str, reason: str = "") -> None:
    require_office(officer, Role.ADMINISTRATOR)
    member = Member.objects.select_for_update().get(pk=member.pk)
    try:
        nickname = nicknames.clean(nickname)
    except ValidationError as error:
        raise Refusal("nickname", " ".join(error.messages)) from None
    if nickname == member.nickname:
        raise Refusal("nickname", f"{member} has that nickname already.")
    if nicknames.holder(nickname) not in (None, member):
        raise Refusal("nickname", f"Another member is called {nickname}.")
    former, member.nickname = member.nickname, nickname
    member.save(update_fields=["nickname"])
    record(officer, f"renamed {former} to {member}", reason=reason, link=member.get_absolute_url())
    context = {"officer": officer, "former": former, "reason": reason}
    outbox.post(member, Kind.ESSENTIAL, "officers/mail/renamed.txt", context)
