"""A member's e-mail address, which `Member.email` and django-allauth both keep."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.utils.crypto import salted_hmac

from fieldpost.club import transactions
from fieldpost.club.members.models import BARRED, AddressMark, Member
from fieldpost.club.members.signals import address_taken
from fieldpost.refusal import Refusal


def mark(address: str) -> str:
    """What is kept of an address that is erased. Without the club's key it cannot be guessed."""
    key = settings.SIGNING_KEY
    return salted_hmac("address", address.lower(), key, algorithm="sha256").hexdigest()


def is_closed(address: str) -> bool:
    """It was a dismissed or banned member's when they were erased."""
    return AddressMark.objects.filter(digest=mark(address), member__standing__in=BARRED).exists()


def require_free(address: str, member: Member) -> None:
    others = Member.objects.filter(email__iexact=address).exclude(pk=member.pk)
    if others.exists() or is_closed(address):
        raise Refusal("address-taken", "Another account has this address.")


@transactions.alone()
def replace(member: Member, address: str) -> EmailAddress:
    """Change it at once, unconfirmed: for a member who has no confirmed address to lose."""
    require_free(address, member)
    former, member.email = member.email, address.lower()
    member.save(update_fields=["email"])
    EmailAddress.objects.filter(user=member).delete()
    note_change(member, former)
    return EmailAddress.objects.create(user=member, email=member.email, primary=True)


def note_change(member: Member, former: str) -> None:
    # Before the first sign-in, an address is only what somebody said it was.
    if member.last_login and former != member.email:
        if former:
            member.former_addresses.get_or_create(email=former)
        address_taken.send(Member, member=member)
