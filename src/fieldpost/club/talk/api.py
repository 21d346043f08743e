"""The JSON routes of the board's Talk tab. Each answers with `Talk`, or with a refusal."""

from hashlib import blake2s
from typing import Annotated

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import dateformat, timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from fieldpost.club.games.api import read_sent
from fieldpost.club.games.models import Game
from fieldpost.club.guards import refusal_fields
from fieldpost.club.members.access import Forbidden, signed_in
from fieldpost.club.members.models import Member
from fieldpost.club.talk import channels, moderation, web, words
from fieldpost.club.talk.models import Remark
from fieldpost.club.talk.voice import obstacle
from fieldpost.refusal import Refusal

LATEST_REMARKS = 50


class Said(Struct):
    channel: str
    text: str
    key: str


class Seen(Struct):
    channel: str
    number: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class RemarkView(Struct):
    number: int
    author: str
    own: bool
    time: str
    pieces: list[words.Piece]
    hidden_for: str


class ChannelView(Struct):
    name: str
    title: str
    address: str
    players: list[str]
    unread: int
    silence: str
    remarks: list[RemarkView]


class Talk(Struct):
    version: str
    channels: list[ChannelView] | None
    """Left out for someone who says that they `have` this version."""


@require_safe
@never_cache
def state(request: HttpRequest, number: int) -> HttpResponse:
    return _answer(request, get_object_or_404(Game, number=number))


@require_POST
def say(request: HttpRequest, number: int) -> HttpResponse:
    game = get_object_or_404(Game, number=number)
    try:
        member, said = _member(request), read_sent(request, Said)
        channels.say(member, game, said.channel, said.text, web.key_of(said.key))
    except Refusal as refusal:
        return _refuse(refusal)
    return _answer(request, game)


@require_POST
def seen(request: HttpRequest, number: int) -> HttpResponse:
    game = get_object_or_404(Game, number=number)
    try:
        member, seen = _member(request), read_sent(request, Seen)
    except Refusal as refusal:
        return _refuse(refusal)
    line = channels.lines(game, member).get(seen.channel)
    if line and line.unread:
        channels.mark_read(member, line.channel, seen.number)
    return _answer(request, game)


def _answer(request: HttpRequest, game: Game) -> HttpResponse:
    member = signed_in(request)
    lines = channels.lines(game, member).values()
    silences = [obstacle(channels.check_speaker, member, line) for line in lines]
    marks = [(line.channel.revision, line.unread, line.players) for line in lines]
    talk = Talk(blake2s(repr((marks, silences)).encode(), digest_size=8).hexdigest(), None)
    if request.GET.get("have") != talk.version:
        talk.channels = [
            ChannelView(
                name=line.channel.name,
                title=line.title,
                address=line.channel.get_absolute_url(),
                players=[player.nickname for player in line.players],
                unread=line.unread,
                silence=silence,
                remarks=[_view(remark, member) for remark in line.latest(LATEST_REMARKS)],
            )
            for line, silence in zip(lines, silences, strict=True)
        ]
    return HttpResponse(msgspec.json.encode(talk), content_type="application/json")


def _view(remark: Remark, member: Member | None) -> RemarkView:
    shown = not remark.hidden_for or moderation.may_see(member, remark)
    return RemarkView(
        number=remark.number,
        author=remark.author.nickname,
        own=remark.author == member,
        time=dateformat.format(timezone.localtime(remark.written_at), "j M, H:i"),
        pieces=words.pieces(remark.text) if shown else [],
        hidden_for=remark.hidden_for,
    )


def _member(request: HttpRequest) -> Member:
    if member := signed_in(request):
        return member
    raise Forbidden("signed-out", "You are signed out. Sign in again in another tab, then send.")


def _refuse(refusal: Refusal) -> HttpResponse:
    return JsonResponse({"refusal": refusal_fields(refusal)}, status=web.status_of(refusal))
