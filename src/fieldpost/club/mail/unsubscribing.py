"""The link in a letter that switches its kind off, with no need to sign in."""

from django.core.signing import BadSignature, Signer
from django.urls import reverse

from fieldpost.club import transactions
from fieldpost.club.mail.kinds import OPTIONAL, Kind
from fieldpost.club.members.models import Member


def path(member: Member, kind: Kind) -> str:
    return reverse("mail:unsubscribe", args=[_signer().sign(f"{member.pk}.{kind}")])


def read(token: str) -> tuple[Member, Kind] | None:
    try:
        number, _, kind = _signer().unsign(token).partition(".")
    except BadSignature:
        return None
    member = Member.objects.filter(pk=int(number)).first()
    return (member, Kind(kind)) if member and kind in OPTIONAL else None


@transactions.alone()
def switch_off(member: Member, kind: Kind) -> None:
    member = Member.objects.select_for_update().get(pk=member.pk)
    member.unwanted_mail = sorted({*member.unwanted_mail, kind})
    member.save(update_fields=["unwanted_mail"])


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")
