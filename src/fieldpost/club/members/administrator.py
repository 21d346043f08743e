"""The first administrator: whoever can read what the server prints."""

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from fieldpost.club import transactions
from fieldpost.club.members.models import Member, Role


def invitation_path() -> str | None:
    """The link to follow, for as long as the club has no administrator."""
    if _has_administrator():
        return None
    token = settings.DATA_FOLDER.administrator_token.make()
    return reverse("become_administrator", args=[token.hex()])


def is_invitation(token: str) -> bool:
    secret = settings.DATA_FOLDER.administrator_token.read()
    return bool(secret) and constant_time_compare(token, secret.hex()) and not _has_administrator()


@transactions.alone()
def appoint(member: Member, token: str) -> bool:
    if not is_invitation(token):
        return False
    member.offices.get_or_create(role=Role.ADMINISTRATOR)
    settings.DATA_FOLDER.administrator_token.path.unlink()
    return True


def _has_administrator() -> bool:
    return Member.objects.officers(Role.ADMINISTRATOR).exists()
