"""Going and coming back. Where a function does not lock the member's row, its caller has."""

from collections.abc import Callable

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.council import farewells
from fieldpost.club.council.models import Report
from fieldpost.club.ladders import challenges
from fieldpost.club.limits import rates
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import BARRED, Member, Standing
from fieldpost.club.members.signals import standing_changed
from fieldpost.club.officers.appointing import require_successor
from fieldpost.club.officers.log import record
from fieldpost.club.talk.voice import take_turn


@transactions.alone()
def leave(member: Member) -> None:
    member = take_turn(member)
    require_standing(member)
    offices = sorted(role.label for role in member.roles)
    depart(member, Standing.LEFT)
    if offices:
        record(member, f"left the club, and so stepped down as {' and '.join(offices)}")
    outbox.post(member, Kind.ESSENTIAL, "council/mail/left.txt", {})


@transactions.alone()
def come_back(member: Member) -> None:
    member = take_turn(member)
    if member.is_barred:
        raise Forbidden("standing", "Only an Administrator can open this account again.")
    if not member.in_good_standing:
        rates.NOTICES.take(member.pk)  # Leaving sends letters, and is never refused.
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
    if member.erased_at:
        # Their results and their address are free again, but there is nobody to come back.
        member.standing, member.is_active = standing if standing in BARRED else Standing.LEFT, False
    member.save(update_fields=["standing", "is_active", "active_at"])
    forget_addresses(member)
    standing_changed.send(Member, member=member)


def may_stay_barred(member: Member) -> bool:
    """They are dismissed or banned, or a report that is open may end so."""
    return member.standing in BARRED or Report.objects.filter(member=member, outcome="").exists()


def forget_addresses(member: Member) -> None:
    """The marks of an erased member's addresses are kept no longer than they are needed."""
    if member.erased_at and not may_stay_barred(member):
        member.address_marks.all().delete()
