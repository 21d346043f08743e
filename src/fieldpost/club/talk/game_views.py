"""A game's talk as pages, which need no JavaScript."""

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fieldpost.club.games.models import Game
from fieldpost.club.members.access import MemberRequest, member_action, signed_in
from fieldpost.club.talk import channels, web
from fieldpost.club.talk.models import Remark
from fieldpost.refusal import Refusal

REMARKS_A_PAGE = 50


@web.form_page
@never_cache
def channel(request: HttpRequest, number: int, name: str) -> HttpResponse:
    game = get_object_or_404(Game, number=number)
    member = signed_in(request)
    if member is None and (request.method == "POST" or name != "public"):
        return redirect_to_login(request.path)
    lines = channels.lines(game, member)
    if name not in lines:
        raise Http404
    line, refusal = lines[name], None
    if member and request.method == "POST":
        key = web.key_of(request.POST.get("key"))
        try:
            channels.say(member, game, name, request.POST.get("text", ""), key)
            return web.go_back(request, f"talk-{name}", f"{request.path}#talk-{name}")
        except Refusal as no:
            refusal = no
    newest_first = Remark.objects.filter(channel=line.channel.pk).order_by("-number")
    pages = Paginator(newest_first.select_related("author", "channel"), REMARKS_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {
        "game": game,
        "lines": lines.values(),
        "line": line,
        "page": page,
        "remarks": list(page)[::-1],
        "refusal": refusal,
        "draft": request.POST.get("text", ""),
        "next": web.next_of(request),
    }
    return render(request, "talk/channel.html", context, status=web.status_of(refusal))


@require_safe
@never_cache
def remark(request: HttpRequest, number: int, name: str, place: int) -> HttpResponse:
    channel = heard(request, number, name).channel
    if not 0 < place <= channel.length:
        raise Http404
    page = (channel.length - place) // REMARKS_A_PAGE + 1
    return redirect(f"{channel.get_absolute_url()}?page={page}#{name}-{place}")


@member_action
def mark_read(request: MemberRequest, number: int, name: str) -> HttpResponse:
    line = heard(request, number, name)
    if line.unread:
        channels.mark_read(request.user, line.channel, web.number_of(request.POST.get("number")))
    return web.go_back(request, f"talk-{name}", line.channel.get_absolute_url())


def heard(request: HttpRequest, number: int, name: str) -> channels.Line:
    lines = channels.lines(get_object_or_404(Game, number=number), signed_in(request))
    if name not in lines:
        raise Http404
    return lines[name]
