from uuid import UUID, uuid4

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member
from fieldpost.club.talk import channels, moderation, posting, reading, words
from fieldpost.club.talk.models import Post, Remark, Topic
from fieldpost.club.talk.voice import obstacle

register = template.Library()
register.simple_tag(name="latest_remarks")(channels.Line.latest)

Visitor = Member | AnonymousUser


def _member(user: Visitor) -> Member | None:
    return user if isinstance(user, Member) else None


@register.filter
def linked(text: str) -> SafeString:
    link = '<a href="{}" rel="nofollow ugc">{}</a>'
    parts = (
        format_html(link, piece.link, piece.text) if piece.link else escape(piece.text)
        for piece in words.pieces(text)
    )
    return SafeString("".join(parts))


@register.filter
def may_see(user: Visitor, message: Post | Remark) -> bool:
    return moderation.may_see(_member(user), message)


@register.filter
def may_edit(user: Visitor, message: Post | Remark) -> bool:
    own = isinstance(message, Post) and message.author == user
    return own and not obstacle(posting.check_editor, user, message)


@register.filter
def is_moderator(user: Visitor) -> bool:
    return moderation.is_moderator(_member(user))


@register.filter
def title_for(topic: Topic, user: Visitor) -> str:
    return topic.title if moderation.may_see_title(_member(user), topic) else str(topic)


@register.simple_tag
def fresh_key() -> UUID:
    return uuid4()


@register.simple_tag
def game_talk(game: Game, user: Visitor) -> list[channels.Line]:
    return list(channels.lines(game, _member(user)).values())


@register.simple_tag
def why_silent(user: Visitor, line: channels.Line) -> str:
    return obstacle(channels.check_speaker, _member(user), line)


@register.simple_tag
def open_topic(topic: Topic, user: Visitor, page: str) -> reading.Opened:
    return reading.open_at(topic, _member(user), page)
