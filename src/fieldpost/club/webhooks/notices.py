"""The queue of notices. It is filled from the waits themselves, however they came about."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from fieldpost.club.games.models import Player
from fieldpost.club.webhooks import calling, hosts, wording
from fieldpost.club.webhooks.models import Notice, Webhook
from fieldpost.refusal import Refusal

STILL_AT_THE_BOARD = timedelta(minutes=5)
RETRIES = (timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=30))
CLAIM = timedelta(minutes=2)
WAITS_A_TURN = 100


def queue_new_waits() -> bool:
    noticed = Notice.objects.filter(
        webhook__member=OuterRef("member"), game=OuterRef("game"), since=OuterRef("waiting_since")
    )
    waits = Player.objects.filter(
        ~Exists(noticed), waiting_since__gte=F("member__webhook__added_at")
    )
    new = list(waits.select_related("game", "member__webhook")[:WAITS_A_TURN])
    for player in new:
        assert player.waiting_since
        notices, since = player.member.webhook.notices, player.waiting_since
        notices.filter(game=player.game, since__lt=since).delete()
        notices.get_or_create(
            game=player.game, since=since, defaults={"due_at": _when_to_tell(player, since)}
        )
    return len(new) == WAITS_A_TURN


def _when_to_tell(player: Player, since: datetime) -> datetime | None:
    recent = player.game.submissions.filter(
        received_at__gt=since - STILL_AT_THE_BOARD, received_at__lte=since
    )
    movers = list(recent.order_by("pk").values_list("member", flat=True))
    if player.member_id not in movers:
        return since + STILL_AT_THE_BOARD if player.game.is_practice else since
    # Nobody needs telling of a wait that their own order began. And in live play the move passes
    # back and forth, so the notice is held, and dropped if they move meanwhile.
    return None if movers[-1] == player.member_id else since + STILL_AT_THE_BOARD


def send_next() -> bool:
    now = timezone.now()
    due = Notice.objects.filter(due_at__lte=now).select_related("webhook__member", "game")
    # First tries go first, so that a host which is down delays the others least.
    if not (notice := due.order_by("attempts", "due_at").first()):
        return False
    row = Notice.objects.filter(pk=notice.pk)
    # Of several workers, one wins this update. If it dies, the notice falls due again.
    if row.filter(due_at=notice.due_at).update(due_at=now + CLAIM):
        again = _send(notice) if _is_news(notice) else None
        row.update(due_at=again, attempts=notice.attempts + 1)
    return True


def _is_news(notice: Notice) -> bool:
    member = notice.webhook.member
    return member.in_good_standing and (
        not notice.game
        or notice.game.players.filter(member=member, waiting_since=notice.since).exists()
    )


def _send(notice: Notice) -> datetime | None:
    """Say when to try again, if at all."""
    webhook, trouble, again = notice.webhook, "", None
    try:
        # The operator may have struck the host off since the webhook was added.
        calling.post(hosts.require_allowed(webhook.url), wording.payload(notice))
    except Refusal:
        trouble = "The club no longer sends to this host."
    except calling.Undelivered as failure:
        trouble = str(failure)
        if failure.may_pass and notice.game and notice.attempts < len(RETRIES):
            again = timezone.now() + RETRIES[notice.attempts]
    unchanged = Webhook.objects.filter(pk=webhook.pk, url=webhook.url)
    unchanged.update(tried_at=timezone.now(), trouble=trouble)
    return again
