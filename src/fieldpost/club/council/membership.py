"""Going and coming back. Where a function does not lock the member's row, its caller has."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from fieldpost.club.council import farewells
from fieldpost.club.ladders import challenges
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import Member, Standing
from fieldpost.club.members.signals import standing_changed
from fieldpost.club.officers.appointing import require_successor
from fieldpost.club.officers.log import record
from fieldpost.club.talk.voice import take_turn


@transaction.atomic
def leave(member: Member) -> None:
    member = take_turn(member)
    require_standing(member)
    offices = sorted(role.label for role in member.roles)
    depart(member, Standing.LEFT)
    if offices:
        record(member, f"left the club, and so stepped down as {' and '.join(offices)}")
    outbox.post(member, Kind.ESSENTIAL, "council/mail/left.txt", {})


@transaction.atomic
def come_back(member: Member) -> None:
    member = take_turn(member)
    if member.is_barred:
        raise Forbidden("standing", "Only an Administrator can open this account again.")
    if not member.in_good_standing:
        readmit(member, Standing.ACTIVE)


def depart(member: Member, standing: Standing) -> None:
    take_out(member, standing, farewells.settle_games)


def retire(member: Member) -> None:
    take_out(member, Standing.RETIRED, farewells.drop_invitations)


def take_out(member: Member, standing: Standing, end_games: Callable[[Member], None]) -> None:
    require_successor(member)
    member.standing = standing
    member.save(update_fields=["standing"])
    if standing != Standing.RETIRED:
        member.offices.all().delete()
    end_games(member)
    challenges.drop_those_of(member)
    end_games(member)  # A challenge may have become a match before its ladder was locked.
    standing_changed.send(Member, member=member)


def readmit(member: Member, standing: Standing) -> None:
    member.standing, member.is_active, member.active_at = standing, True, timezone.now()
    member.save(update_fields=["standing", "is_active", "active_at"])
    standing_changed.send(Member, member=member)
