"""The moment at which someone becomes a member."""

from allauth.account.models import EmailAddress

from fieldpost.club import transactions
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members import addresses
from fieldpost.club.members.models import Member
from fieldpost.club.members.signals import address_taken


def welcome(member: Member) -> None:
    if not member.is_barred:
        outbox.post(member, Kind.ESSENTIAL, "members/mail/welcome.txt", {})
        address_taken.send(Member, member=member)


@transactions.alone()
def confirm_by_password_link(member: Member) -> None:
    """A newcomer who sets a password by mail has shown that the address is theirs."""
    if member.last_login is None and not addresses.is_closed(member.email):
        address = EmailAddress.objects.filter(user=member, email=member.email, verified=False)
        if address.update(verified=True, primary=True):
            welcome(member)
