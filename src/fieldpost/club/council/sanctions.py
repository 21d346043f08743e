"""What officers do to a member. Each deed has a reason, a letter, and a line in the public log."""

from datetime import timedelta

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.council import bans, inactivity, membership, powers
from fieldpost.club.council.models import Deed, Report, Sanction
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member, Standing
from fieldpost.club.officers.log import record
from fieldpost.club.talk.models import REASON_LENGTH
from fieldpost.club.talk.voice import take_turn
from fieldpost.club.talk.words import tidy_line
from fieldpost.refusal import Refusal

LONGEST_MUTE = 365
SECOND_CLICK = timedelta(minutes=1)

IN_THE_LOG = {
    Deed.WARN: "warned {member}",
    Deed.MUTE: "muted {member} for {days}",
    Deed.DISMISS: "dismissed {member} from the club",
    Deed.BAN: "banned {member} for cheating, and nulled their games",
    Deed.RETIRE: "retired the account of {member}",
    Deed.UNMUTE: "lifted the mute of {member}",
    Deed.REINSTATE: "reinstated {member}",
    Deed.UNBAN: "lifted the ban of {member}, and restored their results",
}


def tidy_reason(reason: str) -> str:
    return tidy_line(reason, "reason", REASON_LENGTH)


def check(officer: Member, member: Member, deed: Deed, report: Report | None = None) -> None:
    if deed in powers.CLOSINGS:
        raise Refusal("deed", "That is a way to close a report, and no report was named.")
    powers.require_power(officer, deed, member, report)
    if hindrance := _hindrance(member, deed):
        raise Refusal("sanction", f"{member} {hindrance}.")


@transactions.alone()
def impose(
    officer: Member,
    member: Member,
    deed: Deed,
    reason: str,
    *,
    days: int | None = None,
    report: Report | None = None,
) -> Sanction:
    member = take_turn(member)
    check(Member.objects.get(pk=officer.pk), member, deed, report)
    sanction = Sanction(member=member, officer=officer, deed=deed, standing_before=member.standing)
    sanction.reason = tidy_reason(reason)
    if deed == Deed.WARN:
        _refuse_second_click(sanction)
    if deed == Deed.MUTE:
        if days is None or not 1 <= days <= LONGEST_MUTE:
            raise Refusal("days", f"Say how long the mute lasts: from 1 to {LONGEST_MUTE} days.")
        sanction.until = sanction.passed_at + timedelta(days=days)
    offices = set(member.offices.all())
    _carry_out(sanction)
    sanction.save()

    what = IN_THE_LOG[deed].format(member=member, days="a day" if days == 1 else f"{days} days")
    if lost := offices - set(member.offices.all()):
        what += f", which ends their office as {' and '.join(sorted(map(str, lost)))}"
    record(officer, what, reason=sanction.reason, link=member.get_absolute_url())
    if deed != Deed.RETIRE or member.last_login:
        outbox.post(member, Kind.ESSENTIAL, f"council/mail/{deed}.txt", {"sanction": sanction})
    return sanction


def _hindrance(member: Member, deed: Deed) -> str:
    """Why the deed makes no sense as things stand, if so."""
    banned = member.standing == Standing.BANNED
    match deed:
        case Deed.UNBAN:
            return "" if banned else "is not banned"
        case _ if banned:
            return "is banned"
        case Deed.BAN:
            return ""
        case Deed.REINSTATE:
            return "" if member.is_barred else "has not been dismissed"
        case _ if member.is_barred:
            return "has been dismissed"
        case Deed.UNMUTE if not member.is_muted:
            return "is not muted"
        case Deed.RETIRE if not inactivity.noticed().filter(pk=member.pk).exists():
            return f"is not listed as inactive, which takes {inactivity.DAYS} days without activity"
    return ""


def _refuse_second_click(sanction: Sanction) -> None:
    recent = sanction.member.sanctions.filter(passed_at__gt=timezone.now() - SECOND_CLICK)
    if recent.filter(deed=sanction.deed, reason=sanction.reason).exists():
        raise Refusal("sanction", f"{sanction.member} has just been warned, in the same words.")


def _carry_out(sanction: Sanction) -> None:
    member = sanction.member
    match sanction.deed:
        case Deed.MUTE | Deed.UNMUTE:
            member.muted_until = sanction.until
            member.save(update_fields=["muted_until"])
        case Deed.DISMISS:
            membership.depart(member, Standing.DISMISSED)
        case Deed.RETIRE:
            membership.retire(member)
        case Deed.REINSTATE:
            membership.readmit(member, _standing_before(member, Deed.DISMISS))
        case Deed.BAN:
            bans.ban(member)
        case Deed.UNBAN:
            bans.lift(member, _standing_before(member, Deed.BAN))


def _standing_before(member: Member, deed: Deed) -> Standing:
    """Undoing a sanction does not bring back someone who had left, or was dismissed as well."""
    last = member.sanctions.filter(deed=deed).first()
    return Standing(last.standing_before) if last else Standing.ACTIVE
