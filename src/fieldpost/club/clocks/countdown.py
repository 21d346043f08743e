"""A warning's three letters. Each is timed from the one before, so none can come in a burst."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.core.signing import BadSignature, Signer
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.clocks import absences, spans
from fieldpost.club.clocks.letters import tell
from fieldpost.club.clocks.models import SlowPlayWarning
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member

DAYS = ("first_warning_day", "second_warning_day", "last_warning_day")
ON_TIME = timedelta(hours=6)
"""A last letter that is later than this tells of a server that was down."""


@dataclass(frozen=True)
class Countdown:
    warning: SlowPlayWarning

    @property
    def next_letter_at(self) -> datetime | None:
        return self._after(self._steps[0]) if self._steps else None

    @property
    def claim_at(self) -> datetime:
        """At the soonest: it takes the last letter too."""
        return self._after(sum(self._steps, self.warning.grace))

    @property
    def is_held_up(self) -> bool:
        """Whether the club is still trying to deliver a letter to someone who is warned."""
        failing = Letter.objects.filter(topic=topic(self.warning), attempts__gt=0)
        addresses = [member.email for member in self.warning.warned]
        return failing.filter(recipient__in=addresses, due_at__isnull=False).exists()

    @property
    def has_run_out(self) -> bool:
        return not self._steps and self.claim_at <= timezone.now() and not self.is_held_up

    def advance(self) -> None:
        """Write the next letter if it is due, and note when to look again. Hold the row."""
        warning, now, due = self.warning, timezone.now(), self.next_letter_at
        if due and due <= now:
            warning.counts_from = now
            if not self.is_held_up:
                if len(self._steps) == 1 and now - due > ON_TIME:
                    warning.grace = min(now - due, self._steps[0])
                warning.letters += 1
                self._write()
        warning.due_at = self.next_letter_at
        warning.save()

    def _write(self) -> None:
        warning = self.warning
        context = {"warning": warning, "claim_at": self.claim_at, "last": not self._steps}
        for member in _active(warning.warned):
            link = clearing_path(warning, member)
            tell([member], Kind.ESSENTIAL, "warning", topic=topic(warning), link=link, **context)
        others = _active(warning.opponents)
        tell(others, Kind.ESSENTIAL, "warning_copy", topic=topic(warning), **context)

    @property
    def _steps(self) -> list[timedelta]:
        """The time before each of the letters that are still to come."""
        days = [0, *(self.warning.match.rules[name] for name in DAYS)]
        return [timedelta(days[n + 1] - days[n]) for n in range(self.warning.letters, len(DAYS))]

    @cached_property
    def _stops(self) -> list[spans.Span]:
        return absences.stops(self.warning.warned, self.warning.counts_from)

    def _after(self, length: timedelta) -> datetime:
        return spans.after(self.warning.counts_from, length, self._stops)


def topic(warning: SlowPlayWarning) -> str:
    return f"slow-play warning {warning.pk}"


def clearing_path(warning: SlowPlayWarning, member: Member) -> str:
    return reverse("clocks:clear_by_link", args=[_signer().sign(f"{warning.pk}.{member.pk}")])


def read_link(token: str) -> tuple[int, int] | None:
    """The numbers of the warning and the member that a link was made for."""
    try:
        warning, _, member = _signer().unsign(token).partition(".")
    except BadSignature:
        return None
    return int(warning), int(member)


def _active(team: list[Member]) -> list[Member]:
    """A team plays on without a partner who has left the club."""
    return [member for member in team if member.in_good_standing]


def _signer() -> Signer:
    return Signer(salt="slow-play warning", sep=".")
