from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils.html import format_html, format_html_join

from fieldpost.club.games.models import Player
from fieldpost.club.ladders import challenges
from fieldpost.club.ladders.models import Challenge, Party, Posting
from fieldpost.club.members.models import Member

register = template.Library()

CHALLENGES_AT_A_GLANCE = 10


@register.inclusion_tag("ladders/waiting.html")
def waiting_challenges(member: Member | AnonymousUser) -> dict[str, Any]:
    """The challenges that wait for this member's answer, and theirs that wait for others."""
    if not isinstance(member, Member):
        return {}
    theirs = challenges.waiting().filter(
        pk__in=Party.objects.filter(member=member).values("challenge")
    )
    return {
        "for_me": [challenge for challenge in theirs if member in challenge.silent],
        "for_others": [challenge for challenge in theirs if member not in challenge.silent],
    }


@register.simple_tag
def challenges_to_anybody() -> Sequence[Challenge]:
    """The newest. Each ladder lists all of its own."""
    return list(challenges.waiting().filter(to_anybody=True)[:CHALLENGES_AT_A_GLANCE])


@register.filter
def signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


@register.filter
def change(points: int) -> str:
    tone = "gain" if points > 0 else "loss" if points < 0 else ""
    return format_html('<span class="{}">{}</span>', tone, signed(points))


@register.filter
def linked(members: Iterable[Member]) -> str:
    links = ((member.get_absolute_url(), member) for member in members)
    return format_html_join(", ", '<a href="{}">{}</a>', links)


@register.filter
def names(members: Iterable[Member]) -> str:
    return ", ".join(member.nickname for member in members)


@register.filter
def members(players: Iterable[Player]) -> list[Member]:
    return [player.member for player in players]


@register.filter
def side(posting: Posting) -> str:
    players = posting.game.game.players.all()
    return next(player.side for player in players if player.member_id == posting.entrant.member_id)


@register.filter
def opponents(posting: Posting) -> Sequence[Member]:
    own = side(posting)
    return [player.member for player in posting.game.game.players.all() if player.side != own]
