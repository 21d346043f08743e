"""Writing on the message board."""

from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.text import Truncator

from fieldpost.club import transactions
from fieldpost.club.limits import rates
from fieldpost.club.members.access import Forbidden, require_voice
from fieldpost.club.members.models import Member
from fieldpost.club.talk import letters, words
from fieldpost.club.talk.models import POST_LENGTH, TITLE_LENGTH, Post, Section, Topic, Wording
from fieldpost.club.talk.voice import take_turn


def check_starter(member: Member, section: Section) -> None:
    require_voice(member)
    if section == Section.PROPOSALS:
        raise Forbidden("section", "A topic opens here with each proposal to change a rule.")
    if section == Section.ANNOUNCEMENTS and not member.roles:
        raise Forbidden("section", "Only officers start announcements. Any member may reply.")


def check_replier(member: Member, topic: Topic) -> None:
    require_voice(member)
    if topic.locked:
        raise Forbidden("locked", "A moderator has locked this topic, so nobody can write in it.")


def check_editor(member: Member, post: Post) -> None:
    if member != post.author:
        raise Forbidden("author", "Only its author can edit a post.")
    check_replier(member, post.topic)
    if post.hidden_for:
        raise Forbidden("hidden", "A hidden post cannot be edited.")
    if post.number == 1 and post.topic.section == Section.PROPOSALS:
        raise Forbidden("proposal", "A proposal stays as it was put. Add a reply instead.")


@transactions.alone()
def start_topic(author: Member, section: Section, title: str, text: str, key: UUID) -> Topic:
    author = take_turn(author)
    check_starter(author, section)
    return _start(author, section, title, text, key)


@transactions.alone()
def open_discussion(proposer: Member, title: str, text: str, *, link: str) -> Topic:
    """The topic for a proposal, whose own page is at `link`. The proposer follows it."""
    proposer = take_turn(proposer)
    require_voice(proposer)
    title = Truncator(title).chars(TITLE_LENGTH)
    topic = _start(proposer, Section.PROPOSALS, title, text, uuid4())
    topic.proposal_link = link
    topic.save()
    return topic


@transactions.alone()
def reply(author: Member, topic: Topic, text: str, key: UUID) -> Post:
    author = take_turn(author)
    topic = Topic.objects.select_for_update().get(pk=topic.pk)
    check_replier(author, topic)
    text = words.tidy(text, "post", POST_LENGTH)
    again = topic.posts.filter(author=author, key=key, text=text).first()
    return again or _add(author, topic, text, key)


@transactions.alone()
def edit(author: Member, post: Post, text: str, title: str = "") -> Post:
    """The title is read for a topic's first post only."""
    author = take_turn(author)
    topic = Topic.objects.select_for_update().get(pk=post.topic_id)
    post = topic.posts.get(pk=post.pk)
    check_editor(author, post)
    title = words.tidy_line(title, "title", TITLE_LENGTH) if post.number == 1 else topic.title
    text = words.tidy(text, "post", POST_LENGTH)
    if (title, text) == (topic.title, post.text):
        return post
    rates.EDITS.check_rows(Wording.objects.filter(post__author=author), "replaced_at")
    post.wordings.create(text=post.text, title=topic.title if post.number == 1 else "")
    post.text, post.edited_at, topic.title = text, timezone.now(), title
    post.save()
    topic.save()
    return post


def _start(author: Member, section: Section, title: str, text: str, key: UUID) -> Topic:
    title = words.tidy_line(title, "title", TITLE_LENGTH)
    text = words.tidy(text, "post", POST_LENGTH)
    same = Post.objects.filter(author=author, key=key, number=1, text=text, topic__title=title)
    if again := same.first():
        return again.topic
    topic = Topic.objects.create(section=section, title=title, author=author, last_author=author)
    _add(author, topic, text, key)
    return topic


def _add(author: Member, topic: Topic, text: str, key: UUID) -> Post:
    rates.POSTS.check_rows(Post.objects.filter(author=author), "written_at")
    post = topic.posts.create(author=author, number=topic.length + 1, text=text, key=key)
    topic.length, topic.last_author, topic.posted_at = post.number, author, post.written_at
    topic.save()
    reader, _ = topic.readers.get_or_create(member=author)
    reader.read_up_to = post.number
    reader.follows = reader.follows is not False
    reader.save()
    letters.withdraw(reader)
    letters.tell_followers(post)
    return post
