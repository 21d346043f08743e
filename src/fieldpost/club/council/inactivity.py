"""Noticing members who have stayed away. Only then may an officer retire their accounts."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.clocks.models import Absence
from fieldpost.club.council.models import Lull
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member, Standing
from fieldpost.club.talk.voice import take_turn

DAYS = 90


def _inactive() -> QuerySet[Member]:
    """Someone who is away, and said that they would be, is not among them."""
    now = timezone.now()
    away = Absence.objects.filter(starts_at__lte=now, ends_at__gt=now).values("member")
    members = Member.objects.filter(is_active=True, standing=Standing.ACTIVE).exclude(pk__in=away)
    return members.filter(active_at__lte=now - timedelta(days=DAYS)).order_by("active_at", "pk")


def _is_noticed() -> Exists:
    return Exists(Lull.objects.filter(member=OuterRef("pk"), since=OuterRef("active_at")))


def noticed() -> QuerySet[Member]:
    return _inactive().filter(_is_noticed())


def unnoticed() -> QuerySet[Member]:
    return _inactive().exclude(_is_noticed())


@transactions.alone()
def notice(pk: int) -> None:
    member = take_turn(Member(pk=pk))
    if unnoticed().filter(pk=pk).exists():
        member.lulls.create(since=member.active_at)
        # Someone who has never signed in has never confirmed that the address is theirs.
        if member.last_login:
            outbox.post(member, Kind.ESSENTIAL, "council/mail/inactive.txt", {"days": DAYS})
