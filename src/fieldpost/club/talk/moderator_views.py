"""The page on which a moderator deals with a topic, a post or a remark."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from fieldpost.club.games.models import Game
from fieldpost.club.members.access import MemberRequest, officers_only
from fieldpost.club.talk import moderation, web
from fieldpost.club.talk.models import Channel, Post, Remark, Topic
from fieldpost.club.talk.voice import obstacle
from fieldpost.refusal import Refusal

moderators_only = officers_only(*moderation.ROLES)


@web.form_page
@moderators_only
def topic(request: MemberRequest, number: int) -> HttpResponse:
    topic = get_object_or_404(Topic, pk=number)
    deeds = ["unlock" if topic.locked else "lock", "unpin" if topic.pinned else "pin"]

    def act(deed: str, reason: str) -> None:
        moderation.change_topic(request.user, topic, deed, reason)

    return _page(request, topic, act, {"topic": topic, "deeds": deeds})


@web.form_page
@moderators_only
def post(request: MemberRequest, number: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=number)

    def act(deed: str, reason: str) -> None:
        moderation.set_post_hidden(request.user, post, _hides(deed), reason)

    return _page(request, post, act, _about(post) | {"wordings": post.wordings.all()})


@web.form_page
@moderators_only
def remark(request: MemberRequest, number: int, place: int) -> HttpResponse:
    game = get_object_or_404(Game, number=number)
    public = Remark.objects.filter(channel__game=game, channel__team=Channel.PUBLIC)
    remark = get_object_or_404(public, number=place)

    def act(deed: str, reason: str) -> None:
        moderation.set_remark_hidden(request.user, remark, _hides(deed), reason)

    return _page(request, remark, act, _about(remark))


def _page(
    request: MemberRequest,
    matter: Topic | Post | Remark,
    act: Callable[[str, str], None],
    context: dict[str, object],
) -> HttpResponse:
    reason, refusal = request.POST.get("reason", ""), None
    if request.method == "POST":
        try:
            act(request.POST.get("deed", ""), reason)
            return redirect(matter)
        except Refusal as no:
            refusal = no
    bar = obstacle(moderation.check_moderator, request.user, matter)
    context |= {"matter": matter, "bar": bar, "reason": reason, "refusal": refusal}
    return render(request, "talk/moderate.html", context, status=web.status_of(refusal))


def _about(message: Post | Remark) -> dict[str, object]:
    return {"message": message, "deeds": ["restore" if message.hidden_for else "hide"]}


def _hides(deed: str) -> bool:
    if deed not in ("hide", "restore"):
        raise Refusal("deed", "Choose whether to hide or to restore it.")
    return deed == "hide"
