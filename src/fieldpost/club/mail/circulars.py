"""Writing out a circular: each reader's letter once, whatever workers run or die."""

from datetime import timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.mail import writing
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Circular, Letter
from fieldpost.club.members.models import Member

BATCH = 50
CLAIM = timedelta(minutes=5)


def write_next_batch() -> bool:
    """Say whether there was one."""
    now = timezone.now()
    circular = Circular.objects.filter(due_at__lte=now).order_by("due_at", "pk").first()
    if circular is None:
        return False
    row = Circular.objects.filter(pk=circular.pk)
    if not row.filter(due_at=circular.due_at).update(due_at=now + CLAIM):
        return True
    try:
        context = circular.context
    except ObjectDoesNotExist:
        row.delete()
        return True

    # The slow part holds no lock.
    kind, rest = Kind(circular.kind), circular.readers[BATCH:]
    letters = [
        writing.from_template(member, kind, circular.template, context)
        for member in Member.objects.filter(pk__in=circular.readers[:BATCH]).order_by("pk")
        if writing.is_wanted(member, kind)
    ]
    for letter in letters:
        letter.topic = circular.topic

    with transactions.alongside():
        # Meanwhile it may have been withdrawn, or the claim may have lapsed and been taken.
        if row.filter(due_at=now + CLAIM).update(readers=rest, due_at=timezone.now()):
            Letter.objects.bulk_create(letters)
            if not rest:
                row.delete()
    return True
