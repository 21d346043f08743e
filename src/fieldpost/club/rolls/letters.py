"""Mailing rolls: a plain one at once, a burst from TripleA or a battle in one letter."""

from collections import defaultdict
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.outbox import post, withdraw
from fieldpost.club.members.models import Member
from fieldpost.club.rolls.models import Battle, Book, Roll

BURST_ENDS_AFTER = timedelta(seconds=10)
LONGEST_BURST = timedelta(minutes=2)
AFTER_A_FAULT = timedelta(minutes=10)
BATTLE_RESTS_AFTER = timedelta(hours=1)
"""An unfinished battle is mailed all the same, or bad dice could be walked away from."""


def schedule(roll: Roll) -> None:
    """Call it while holding the roll's book."""
    if roll.source == Roll.Source.PLAIN:
        _post([roll])
        return
    waiting = _waiting_with(roll)
    if roll.battle:
        roll.mail_at = roll.rolled_at + BATTLE_RESTS_AFTER
    else:
        first = waiting.first() or roll
        roll.mail_at = min(roll.rolled_at + BURST_ENDS_AFTER, first.rolled_at + LONGEST_BURST)
    waiting.update(mail_at=roll.mail_at)
    roll.save(update_fields=["mail_at"])


def mail_due_rolls() -> bool:
    """Post the rolls that have been due longest, and say whether there were any."""
    due = Roll.objects.filter(mail_at__lte=timezone.now()).order_by("mail_at").first()
    if due is None:
        return False
    try:
        _mail_with(due)
    except Exception:
        # It steps aside, or it would hold up every other book's mail.
        _waiting_with(due).update(mail_at=timezone.now() + AFTER_A_FAULT)
        raise
    return True


def _mail_with(due: Roll) -> None:
    with transactions.alone():
        Book.objects.select_for_update().get(pk=due.book_id)
        waiting = _waiting_with(due).select_related("book", "roller", "repeats")
        rolls = list(waiting.prefetch_related("copied_to"))
        if rolls and due.battle:
            post_battle(due.battle)
        elif rolls:
            _post(rolls)
            waiting.update(mail_at=None)


def post_battle(battle: Battle) -> None:
    """All of it so far."""
    context = {"battle": battle, "rolls": list(battle.rolls.select_related("repeats"))}
    for member in {*battle.book.members.all(), *battle.copied_to.all()}:
        post(member, Kind.DICE, "rolls/mail/battle.txt", context)
    battle.rolls.update(mail_at=None)


def call_deciders(battle: Battle, members: list[Member]) -> None:
    """Tell them that the battle waits for them, unless they answer before the letter goes."""
    topic = f"battle {battle.pk}"
    withdraw(topic)
    for member in members:
        template, delay = "rolls/mail/your_choice.txt", timedelta(minutes=1)
        post(member, Kind.MOVES, template, {"battle": battle}, topic=topic, delay=delay)


def _waiting_with(roll: Roll) -> QuerySet[Roll]:
    return Roll.objects.filter(book=roll.book_id, battle=roll.battle, mail_at__isnull=False)


def _post(rolls: list[Roll]) -> None:
    book = rolls[0].book
    members = set(book.members.all())
    theirs: dict[Member, list[Roll]] = defaultdict(list)
    for roll in rolls:
        for member in members.union(roll.copied_to.all()):
            theirs[member].append(roll)
    for member, own in theirs.items():
        post(member, Kind.DICE, "rolls/mail/rolls.txt", {"book": book, "rolls": own})
