"""Members report, and an officer who is no party decides. Only those two know who reported."""

import re

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.council import membership, powers, sanctions
from fieldpost.club.council.models import Deed, Offence, Report
from fieldpost.club.games.models import Game
from fieldpost.club.limits import rates
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.officers.letters import tell as tell_officers
from fieldpost.club.officers.log import record
from fieldpost.club.talk import moderation
from fieldpost.club.talk.models import Post, Remark
from fieldpost.club.talk.voice import take_turn
from fieldpost.club.talk.words import tidy
from fieldpost.refusal import Refusal

WORDS_LENGTH = 4000


@transactions.alone()
def make(
    reporter: Member,
    member: Member,
    offence: Offence,
    words: str,
    *,
    game: Game | None = None,
    message: Post | Remark | None = None,
) -> Report:
    reporter = take_turn(reporter)
    require_standing(reporter)
    if member == reporter:
        raise Refusal("report", "You cannot report yourself.")
    report = Report(reporter=reporter, member=member, offence=offence, game=game)
    report.words = tidy(words, "report", WORDS_LENGTH)
    if message:
        _quote(report, message)
    if report.game and member not in report.game.ever_seated():
        raise Refusal("report", f"{member} does not play in game {report.game.number}.")
    _check_room(report)
    report.save()
    tell_officers(
        powers.hearers(offence),
        "council/mail/report.txt",
        {"report": report},
        except_=report.parties,
        topic=report.mail_topic,
    )
    return report


@transactions.alone()
def decide(officer: Member, number: int, deed: Deed, reason: str, days: int | None = None) -> None:
    report = Report.objects.select_for_update().get(pk=number)
    officer = Member.objects.get(pk=officer.pk)
    reason = check_decision(officer, report, deed, reason)
    if deed in powers.CLOSINGS:
        # Someone against whom nothing was found is not named.
        what = f"dismissed report {number}"
        if deed == Deed.SETTLE:
            what = f"closed report {number} as already dealt with"
        record(officer, what, reason=reason)
    else:
        sanctions.impose(officer, report.member, deed, reason, days=days, report=report)
    report.outcome, report.reason = deed, reason
    report.decided_by, report.decided_at = officer, timezone.now()
    report.save()
    membership.forget_addresses(Member.objects.get(pk=report.member_id))
    letter, context = "council/mail/decided.txt", {"report": report}
    if not report.reporter.is_barred:
        outbox.post(report.reporter, Kind.ESSENTIAL, letter, context, topic=report.mail_topic)


def check_decision(officer: Member, report: Report, deed: Deed, reason: str) -> str:
    """Gives the reason as it would be published."""
    powers.require_hearer(officer, report)
    if report.outcome:
        raise Refusal("decided", f"{report.decided_by} has decided this report already.")
    if deed not in (*powers.CLOSINGS, *powers.PENALTIES):
        raise Refusal("deed", "A report ends in a warning, a mute, a dismissal, a ban or nothing.")
    reason = sanctions.tidy_reason(reason)
    # The reported member's nickname may hold the reporter's, as "Red Baron" does "Red".
    reporter, member = report.reporter.nickname, report.member.nickname
    names = sorted(map(re.escape, (reporter, member)), key=len, reverse=True)
    named = re.findall(rf"(?<!\w)(?:{'|'.join(names)})(?!\w)", reason, re.IGNORECASE)
    if reporter.casefold() in map(str.casefold, named):
        raise Refusal("reason", f"The reason is public: word it without the name “{reporter}”.")
    return reason


def _quote(report: Report, message: Post | Remark) -> None:
    if message.author != report.member or not moderation.may_see(report.reporter, message):
        raise Forbidden("report", f"You can report only words of {report.member} that you can see.")
    report.quotation, report.quotation_link = message.text, message.get_absolute_url()
    if isinstance(message, Remark):
        report.game = message.channel.game
    elif message.number == 1:
        report.quotation = f"{message.topic.title}\n\n{message.text}"


def _check_room(report: Report) -> None:
    earlier = Report.objects.filter(reporter=report.reporter)
    same = earlier.filter(member=report.member, quotation_link=report.quotation_link)
    if report.quotation and same.filter(quotation=report.quotation).exists():
        raise Refusal("duplicate", "You have reported these words already.")
    if same.filter(offence=report.offence, game=report.game, outcome="").exists():
        raise Refusal("duplicate", "You have reported this already, and it waits for an officer.")
    rates.REPORTS.check_rows(earlier, "made_at")
