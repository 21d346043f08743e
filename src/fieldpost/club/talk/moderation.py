"""What moderators do, and what only they see."""

from fieldpost.club import transactions
from fieldpost.club.members.access import Forbidden, require_office
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers.log import record
from fieldpost.club.talk import channels, letters, words
from fieldpost.club.talk.models import REASON_LENGTH, Channel, Post, Remark, Section, Topic
from fieldpost.refusal import Refusal

ROLES = (Role.MODERATOR, Role.ADMINISTRATOR)
TOPIC_DEEDS = {
    "lock": ("locked", True, "locked"),
    "unlock": ("locked", False, "unlocked"),
    "pin": ("pinned", True, "pinned"),
    "unpin": ("pinned", False, "unpinned"),
}


def is_moderator(member: Member | None) -> bool:
    return member is not None and not member.roles.isdisjoint(ROLES)


def may_see(member: Member | None, message: Post | Remark) -> bool:
    """Whether its words are for this member, or with None for a visitor."""
    if isinstance(message, Remark) and not message.channel.is_public:
        line = channels.lines(message.channel.game, member).get(message.channel.name)
        return line is not None and line.channel.team == message.channel.team
    return not message.hidden_for or member == message.author or is_moderator(member)


def may_see_title(member: Member | None, topic: Topic) -> bool:
    return not topic.title_hidden or member == topic.author or is_moderator(member)


def check_moderator(officer: Member, matter: Topic | Post | Remark) -> None:
    """Their own matters are what they wrote, their games, and replies to a topic of theirs."""
    parties = [matter.author]
    if isinstance(matter, Remark):
        if not matter.channel.is_public:
            raise Forbidden("team", "A team's talk, like any private talk, is closed to officers.")
        parties += channels.players_of(matter.channel.game)
    # An announcement is the club's, whichever officer wrote it.
    elif isinstance(matter, Post) and matter.topic.section != Section.ANNOUNCEMENTS:
        parties.append(matter.topic.author)
    require_office(officer, *ROLES, parties=parties)


@transactions.alone()
def set_post_hidden(officer: Member, post: Post, hidden: bool, reason: str) -> None:
    check_moderator(officer, post)
    topic = Topic.objects.select_for_update().get(pk=post.topic_id)
    _set_hidden(officer, post, hidden, reason)
    if post.number == 1:
        topic.title_hidden = hidden
        topic.save()
    if hidden:
        # A letter that has not gone yet would carry the words, or the title, past the moderator.
        told = topic.readers.filter(told_of__gt=0)
        told = told if post.number == 1 else told.filter(told_of=post.number)
        for reader in told:
            letters.withdraw(reader)
        told.update(told_of=0)


@transactions.alone()
def set_remark_hidden(officer: Member, remark: Remark, hidden: bool, reason: str) -> None:
    check_moderator(officer, remark)
    channel = Channel.objects.select_for_update().get(pk=remark.channel_id)
    _set_hidden(officer, remark, hidden, reason)
    channel.revision += 1
    channel.save()
    if hidden:
        for listener in channel.listeners.all():
            letters.recall(listener, remark)


@transactions.alone()
def change_topic(officer: Member, topic: Topic, deed: str, reason: str) -> None:
    check_moderator(officer, topic)
    if deed not in TOPIC_DEEDS:
        raise Refusal("deed", "Choose whether to lock, unlock, pin or unpin the topic.")
    field, value, done = TOPIC_DEEDS[deed]
    reason = words.tidy_line(reason, "reason", REASON_LENGTH)
    if Topic.objects.filter(pk=topic.pk).exclude(**{field: value}).update(**{field: value}):
        # The log names no title, since that may be hidden later.
        record(officer, f"{done} topic {topic.pk}", reason=reason, link=topic.get_absolute_url())
    topic.refresh_from_db()


def _set_hidden(officer: Member, message: Post | Remark, hidden: bool, reason: str) -> None:
    reason = words.tidy_line(reason, "reason", REASON_LENGTH)
    message.refresh_from_db(fields=["hidden_for"])
    if bool(message.hidden_for) == hidden:
        return
    message.hidden_for = reason if hidden else ""
    message.save(update_fields=["hidden_for"])
    what = f"{'hid' if hidden else 'restored'} {message}, by {message.author}"
    record(officer, what, reason=reason, link=message.get_absolute_url())
