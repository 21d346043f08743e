"""Writing mail. A letter is a database row, so it stands or falls with the change it tells of."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string
from django.utils import timezone

from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member


def post(
    member: Member,
    kind: Kind,
    template: str,
    context: Mapping[str, object],
    *,
    topic: str = "",
    delay: timedelta = timedelta(),
) -> None:
    """Write a letter from a template whose first line is the subject, if it is wanted."""
    if not member.email or (kind != Kind.ESSENTIAL and not _wants(member, kind)):
        return
    with timezone.override(member.zone):
        text = render_to_string(
            template, {"club_url": settings.CLUB_URL, "member": member, **context}
        )
    subject, _, body = text.strip().partition("\n")
    _file(EmailMessage(subject, f"{body.strip()}\n", to=[member.email]), topic, delay)


def _wants(member: Member, kind: Kind) -> bool:
    return member.in_good_standing and kind not in member.unwanted_mail


def withdraw(topic: str) -> None:
    Letter.objects.filter(topic=topic).delete()


class OutboxBackend(BaseEmailBackend):
    """Puts the mail of Django and its libraries in the outbox too."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            _file(message)
        return len(email_messages)


def _file(message: EmailMessage, topic: str = "", delay: timedelta = timedelta()) -> None:
    # Django's own Message-ID would look up this computer's name, and give it away.
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    message.extra_headers.setdefault("Message-ID", make_msgid(domain=domain))
    message.extra_headers.setdefault("Auto-Submitted", "auto-generated")
    for recipient in message.recipients():
        Letter.objects.create(
            recipient=recipient,
            subject=str(message.subject),
            message=message.message().as_bytes(linesep="\r\n"),
            topic=topic,
            due_at=timezone.now() + delay,
        )
