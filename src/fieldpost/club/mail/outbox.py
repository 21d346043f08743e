"""Writing mail. A letter is a database row, so it stands or falls with the change it tells of."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club.mail import writing
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Circular, Letter
from fieldpost.club.mail.threads import Thread
from fieldpost.club.members.models import Member


def post(
    member: Member,
    kind: Kind,
    template: str,
    context: Mapping[str, object],
    *,
    topic: str = "",
    delay: timedelta = timedelta(),
    thread: Thread | None = None,
) -> None:
    """Write a letter from a template whose first line is the subject, if it is wanted."""
    if writing.is_wanted(member, kind):
        letter = writing.from_template(member, kind, template, context, thread)
        letter.topic, letter.due_at = topic, timezone.now() + delay
        letter.save()


def post_to_all(
    members: Iterable[Member],
    kind: Kind,
    template: str,
    context: Mapping[str, object],
    *,
    topic: str = "",
) -> None:
    """As `post` to each of `members`, at the price of one row: the worker writes the letters.

    The context may hold what JSON does, times, and saved models, which are read again then.
    """
    if isinstance(members, QuerySet):
        readers = set(members.values_list("pk", flat=True))
    else:
        readers = {member.pk for member in members}
    if not readers:
        return
    circular = Circular(readers=sorted(readers), kind=kind, template=template, topic=topic)
    circular.context = context
    # A template that cannot be written should fail its caller, not the worker.
    sample = Member.objects.get(pk=min(readers))
    sample.email = sample.email or "nobody@localhost"  # The worker passes by those who have none.
    writing.from_template(sample, kind, template, circular.context)
    circular.save()


def withdraw(topic: str) -> None:
    if topic:
        Circular.objects.filter(topic=topic).delete()
        Letter.objects.filter(topic=topic).delete()


class OutboxBackend(BaseEmailBackend):
    """Puts the mail of Django and its libraries in the outbox too."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            for recipient in message.recipients():
                writing.about_an_account(recipient, str(message.subject), str(message.body)).save()
        return len(email_messages)
