"""What a member does with their webhook."""

from datetime import timedelta

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.guards import TooOften
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.webhooks import hosts
from fieldpost.club.webhooks.models import Webhook
from fieldpost.refusal import Refusal

BETWEEN_TESTS = timedelta(seconds=10)


@transactions.alone()
def add(member: Member, url: str, form: str) -> Webhook:
    """It replaces the one that they had. Waits that have begun already are not announced."""
    require_standing(member)
    hosts.require_allowed(url)
    fresh = {"added_at": timezone.now(), "tried_at": None, "trouble": ""}
    webhook, _ = Webhook.objects.update_or_create(
        member=member, defaults={"url": url, "form": form, **fresh}
    )
    return webhook


def remove(member: Member) -> None:
    Webhook.objects.filter(member=member).delete()


@transactions.alone()
def send_test(member: Member) -> None:
    require_standing(member)
    webhook = Webhook.objects.select_for_update().filter(member=member).first()
    if not webhook:
        raise Refusal("no-webhook", "Add a webhook first.")
    hosts.require_allowed(webhook.url)
    now, tests = timezone.now(), webhook.notices.filter(game=None)
    if tests.filter(since__gt=now - BETWEEN_TESTS).exists():
        seconds = BETWEEN_TESTS.seconds
        raise TooOften(f"Wait {seconds} seconds between two tests.", seconds)
    tests.delete()
    webhook.notices.create(since=now, due_at=now)
