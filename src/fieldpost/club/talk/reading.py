"""Reading the message board: pages, unread marks, following and search."""

import re
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet, Value

from fieldpost.club import transactions
from fieldpost.club.members.models import Member
from fieldpost.club.talk import letters, moderation, posting
from fieldpost.club.talk.models import Post, Reader, Topic
from fieldpost.club.talk.voice import obstacle

POSTS_A_PAGE = 20
EXCERPT_LENGTH = 240


@dataclass(frozen=True)
class Opened:
    """A page of a topic, as one person has it."""

    page: Page[Post]
    read_up_to: int
    follows: bool
    silence: str
    """Why they cannot reply, if they are signed in and cannot."""


def open_at(topic: Topic, member: Member | None, page: str | None) -> Opened:
    posts = Paginator(topic.posts.select_related("author"), POSTS_A_PAGE).get_page(page)
    if member is None:
        return Opened(posts, topic.length, follows=False, silence="")
    reader = topic.readers.filter(member=member).first() or Reader()
    silence = obstacle(posting.check_replier, member, topic)
    return Opened(posts, reader.read_up_to, bool(reader.follows), silence)


def place_of(number: int) -> str:
    """What follows a topic's address to lead to a post."""
    page = (number - 1) // POSTS_A_PAGE + 1
    return f"?page={page}#post-{number}" if page > 1 else f"#post-{number}"


def first_unread(topic: Topic, member: Member | None) -> int:
    reader = topic.readers.filter(member=member).first() if member else None
    return min(reader.read_up_to + 1, topic.length) if reader else 1


def topics_for(member: Member | None) -> QuerySet[Any]:
    """The topics to list, each with `unread`. What was said before they joined is not news."""
    topics = Topic.objects.select_related("author", "last_author").order_by("-posted_at", "-pk")
    if not moderation.is_moderator(member):
        topics = topics.filter(Q(title_hidden=False) | Q(length__gt=1) | Q(author=member))
    if member is None:
        return topics.annotate(unread=Value(False))
    read = Reader.objects.filter(
        member=member, topic=OuterRef("pk"), read_up_to__gte=OuterRef("length")
    )
    return topics.annotate(unread=Q(posted_at__gt=member.joined_at) & ~Exists(read))


@transactions.alongside()
def mark_read(member: Member, topic: Topic, number: int) -> None:
    reader, _ = Reader.objects.select_for_update().get_or_create(topic=topic, member=member)
    reader.read_up_to = max(reader.read_up_to, min(number, topic.length))
    reader.save()
    if reader.read_up_to >= reader.told_of:
        letters.withdraw(reader)


def mark_all_read(member: Member) -> None:
    unread = topics_for(member).filter(unread=True).values_list("pk", "length")
    Reader.objects.bulk_create(
        (Reader(member=member, topic_id=topic, read_up_to=length) for topic, length in unread),
        update_conflicts=True,
        unique_fields=["member", "topic"],
        update_fields=["read_up_to"],
    )


@transactions.alongside()
def follow(member: Member, topic: Topic, follows: bool) -> None:
    reader, _ = topic.readers.update_or_create(
        member=member, defaults={"follows": follows, "told_of": 0}
    )
    letters.withdraw(reader)


def search(member: Member | None, terms: list[str]) -> QuerySet[Post]:
    """The posts that hold every term, newest first. A title counts as part of the first post."""
    posts = Post.objects.select_related("author", "topic").order_by("-pk")
    if not moderation.is_moderator(member):
        posts = posts.filter(Q(hidden_for="") | Q(author=member))
    for term in terms:
        posts = posts.filter(_holds("text", term) | Q(_holds("topic__title", term), number=1))
    return posts


def excerpt(text: str, terms: list[str]) -> list[str]:
    """The words around the first hit, cut so that every second piece is a term."""
    text = " ".join(text.split())
    hits = re.compile(f"({'|'.join(map(re.escape, terms))})", re.IGNORECASE)
    first = hits.search(text)
    start = max(0, first.start() - EXCERPT_LENGTH // 3) if first else 0
    end = start + EXCERPT_LENGTH
    return hits.split("…" * (start > 0) + text[start:end] + "…" * (end < len(text)))


def _holds(field: str, term: str) -> Q:
    # SQLite's LIKE knows the case of ASCII letters only.
    if term.isascii():
        return Q(**{f"{field}__icontains": term})
    return Q(**{f"{field}__iregex": re.escape(term)})
