"""Absence notices. One stops a member's clocks for its span, and excuses nothing before it."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.clocks import spans
from fieldpost.club.clocks.letters import tell
from fieldpost.club.clocks.models import NOTE_LENGTH, Absence, SlowPlayWarning, Wait
from fieldpost.club.clocks.spans import Span
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Challenge
from fieldpost.club.limits import rates
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_standing, require_voice
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

YEAR = timedelta(days=365)
MOST_DAYS = 90
MOST_DAYS_A_YEAR = 180


def of(members: Iterable[Member]) -> QuerySet[Absence]:
    return Absence.objects.filter(member__in=members, ends_at__gt=F("starts_at"))


def ahead(members: Iterable[Member]) -> QuerySet[Absence]:
    """Under way, or still to come."""
    return of(members).filter(ends_at__gt=timezone.now()).select_related("member")


def stops(members: Iterable[Member], since: datetime) -> list[Span]:
    return list(of(members).filter(ends_at__gt=since).values_list("starts_at", "ends_at"))


def answer_due(challenge: Challenge) -> datetime | None:
    """When a binding challenge is accepted for the silent. Their days away do not count."""
    if not challenge.answer_by:
        return None
    away = stops(challenge.silent, challenge.made_at)
    due = spans.after(challenge.made_at, challenge.answer_by - challenge.made_at, away)
    return spans.end_of_stop(max(due, timezone.now()), away) or due


def fellow_players(member: Member) -> QuerySet[Member]:
    """Opponents and partners, in the games that are not over."""
    stages = (Game.Stage.WAITING, Game.Stage.RUNNING)
    games = member.plays.filter(game__stage__in=stages).values("game")
    return Member.objects.filter(plays__game__in=games).exclude(pk=member.pk).distinct()


@transactions.alone()
def announce(member: Member, first: date, last: date, note: str = "") -> Absence:
    """Both days count, in the member's zone. An absence from today starts now."""
    member = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    require_standing(member)
    if note := " ".join(note.split()):
        require_voice(member)
    if len(note) > NOTE_LENGTH:
        raise Refusal("absence-note", f"A note is at most {NOTE_LENGTH} characters.")
    start, end = _span(member, first, last)
    _check_room(member, start, end)
    absence = member.absences.create(starts_at=start, ends_at=end, note=note)
    tell(fellow_players(member), Kind.REMINDERS, "absence", absence=absence)
    return absence


@transactions.alone()
def end(number: int, member: Member) -> Absence:
    """End an absence now, or cancel one that has not begun."""
    absence, now = Absence.objects.select_for_update().get(pk=number), timezone.now()
    if absence.member != member:
        raise Forbidden("not-yours", "Only the member who is away can end an absence.")
    if absence.is_over:
        raise Refusal("absence-over", "That absence is over already.")
    absence.ends_at = max(now, absence.starts_at)
    absence.save()
    # What was put off for it may now fall due sooner.
    Wait.objects.filter(game__players__member=member, due_at__gt=now).update(due_at=now)
    warnings = SlowPlayWarning.objects.filter(match__contenders__entrant__member=member)
    warnings.filter(due_at__gt=now).update(due_at=now)
    tell(fellow_players(member), Kind.REMINDERS, "absence_ended", absence=absence)
    return absence


def _span(member: Member, first: date, last: date) -> Span:
    today = timezone.localdate(timezone=member.zone)
    if first < today:
        raise Refusal("absence-past", "An absence cannot be backdated. Start it today or later.")
    if first > today + YEAR:
        raise Refusal("absence-far", "Announce an absence at most a year ahead.")
    if last < first:
        raise Refusal("absence-order", "The last day away cannot be before the first.")
    if (last - first).days >= MOST_DAYS:
        raise Refusal("absence-long", f"An absence lasts at most {MOST_DAYS} days.")
    start, end = (
        datetime.combine(day, time(), member.zone).astimezone(UTC)
        for day in (first, last + timedelta(days=1))
    )
    return max(start, timezone.now()), end


def _check_room(member: Member, start: datetime, end: datetime) -> None:
    known = stops([member], start - YEAR)
    if (spans.end_of_stop(start, known) or start) >= end:
        raise Refusal("absence-known", "You have announced those days already.")
    rates.ABSENCES.check_rows(member.absences.all(), "announced_at")
    away = spans.merged([*known, (start, end)])
    for opening, _ in away:
        parts = (min(b, opening + YEAR) - a for a, b in away if opening <= a < opening + YEAR)
        if sum(parts, timedelta()).days > MOST_DAYS_A_YEAR:
            raise Refusal(
                "absence-year",
                f"That would make more than {MOST_DAYS_A_YEAR} days away within a year. "
                "Shorten it, or cancel another.",
            )
