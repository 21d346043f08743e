"""Mail about talk, held down to what a reader would want."""

from datetime import timedelta

from django.utils import timezone

from fieldpost.club.games.letters import thread_for
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.talk.models import Listener, Post, Reader, Remark

GATHERING = timedelta(minutes=10)
BETWEEN_LETTERS = timedelta(hours=3)
REMARKS_A_LETTER = 30


def tell_followers(post: Post) -> None:
    """Each gets one letter, and no other until they have read as far as its post."""
    followers = post.topic.readers.filter(follows=True).exclude(member=post.author)
    for reader in followers.select_related("member"):
        if reader.told_of <= reader.read_up_to:
            reader.told_of = post.number
            reader.save(update_fields=["told_of"])
            template, topic = "talk/mail/reply.txt", _for_reader(reader)
            outbox.post(reader.member, Kind.TALK, template, {"post": post}, topic=topic)


def withdraw(reader: Reader) -> None:
    outbox.withdraw(_for_reader(reader))


def gather(listener: Listener, remark: Remark) -> None:
    """Add a remark to the letter that is waiting to go, or begin the next."""
    now, last = timezone.now(), listener.letter_due_at
    if last is None or last <= now:
        listener.letter_from = remark.number
        listener.letter_due_at = max(now + GATHERING, last + BETWEEN_LETTERS if last else now)
        listener.save()
    revise(listener)


def revise(listener: Listener) -> None:
    """Write a waiting letter afresh, without what has been read or hidden since."""
    now, due_at = timezone.now(), listener.letter_due_at
    if due_at is None or due_at <= now:
        return
    outbox.withdraw(_for_listener(listener))
    first = max(listener.letter_from, listener.read_up_to + 1)
    news = listener.channel.remarks.filter(number__gte=first, hidden_for="")
    if remarks := list(news.select_related("author")[:REMARKS_A_LETTER]):
        channel = listener.channel
        # Only in a game of negotiation is a reply read as talk.
        thread = thread_for(channel.game, listener.member) if channel.game.is_simultaneous else None
        outbox.post(
            listener.member,
            Kind.TALK,
            "talk/mail/remarks.txt",
            {
                "channel": channel,
                "remarks": remarks,
                "more": news.count() - len(remarks),
                "by_mail": bool(thread and thread.reply_to),
            },
            topic=_for_listener(listener),
            delay=due_at - now,
            thread=thread,
        )


def recall(listener: Listener, remark: Remark) -> None:
    """Keep a hidden remark out of the mail, even of a letter that an outage has held up."""
    if listener.letter_from <= remark.number:
        outbox.withdraw(_for_listener(listener))
        revise(listener)


def _for_reader(reader: Reader) -> str:
    return f"replies for reader {reader.pk}"


def _for_listener(listener: Listener) -> str:
    # The admin pages leave out private letters: that one exists would tell of a team's talk.
    return f"private talk for listener {listener.pk} from {listener.letter_from}"
