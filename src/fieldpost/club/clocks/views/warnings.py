from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from fieldpost.club.clocks import countdown, slow_play
from fieldpost.club.clocks.models import SlowPlayWarning
from fieldpost.club.ladders.models import Match
from fieldpost.club.members.access import (
    MemberRequest,
    member_action,
    officers_only,
    refusal_shown,
)
from fieldpost.club.members.models import Member

A_PAGE = 20


@login_required
@require_safe
def index(request: MemberRequest) -> HttpResponse:
    warnings = slow_play.concerning(request.user)
    page = Paginator(warnings.exclude(closed_at=None), A_PAGE).get_page(request.GET.get("page"))
    standing = [countdown.Countdown(warning) for warning in warnings.filter(closed_at=None)]
    return render(request, "clocks/warnings.html", {"standing": standing, "page": page})


@officers_only()
@require_safe
def cleared(request: MemberRequest) -> HttpResponse:
    warnings = slow_play.with_players(slow_play.cleared_without_moving())
    if nickname := "".join(filter(str.isprintable, request.GET.get("member", ""))):
        warnings = warnings.filter(closed_by__nickname=nickname)
    page = Paginator(warnings, A_PAGE).get_page(request.GET.get("page"))
    return render(request, "clocks/cleared.html", {"page": page, "nickname": nickname})


@member_action
def warn(request: MemberRequest, number: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=number)
    with refusal_shown(request):
        slow_play.warn(number, request.user)
        messages.success(request, "Your warning stands. You get a copy of each of its letters.")
    return redirect(match)


@member_action
def clear(request: MemberRequest, number: int) -> HttpResponse:
    return _act(request, number, slow_play.clear, "The warning is cleared. Please move soon.")


@member_action
def withdraw(request: MemberRequest, number: int) -> HttpResponse:
    return _act(request, number, slow_play.withdraw, "Your warning is withdrawn.")


@member_action
def claim(request: MemberRequest, number: int) -> HttpResponse:
    return _act(request, number, slow_play.claim, "The match's unfinished games are yours.")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def clear_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """The link stands in for signing in. Mail programs open links, so it takes a button too."""
    if not (numbers := countdown.read_link(token)):
        raise Http404
    warning = get_object_or_404(SlowPlayWarning, pk=numbers[0])
    member = get_object_or_404(Member, pk=numbers[1])
    if request.method == "POST":
        with refusal_shown(request):
            slow_play.clear(warning.pk, member)
        return redirect(request.path)
    return render(request, "clocks/clear.html", {"warning": warning, "member": member})


def _act(
    request: MemberRequest, number: int, deed: Callable[[int, Member], None], done: str
) -> HttpResponse:
    warning = get_object_or_404(SlowPlayWarning, pk=number)
    with refusal_shown(request):
        deed(number, request.user)
        messages.success(request, done)
    return redirect(warning.match)
