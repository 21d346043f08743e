from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fieldpost.club.ladders import careers, matches
from fieldpost.club.ladders.forms import SearchForm, member_called
from fieldpost.club.members.models import Member, Standing

MEMBERS_A_PAGE = 50
GAMES_A_PAGE = 15


def _member(nickname: str) -> Member:
    if not (member := member_called(nickname)):
        raise Http404
    return member


@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    """The active members. A search also finds those who have gone."""
    # Someone who has signed up and never come in has not joined yet.
    found = Member.objects.exclude(last_login=None) | Member.objects.unclaimed()
    if sought := SearchForm(request.GET).words:
        found = found.filter(nickname__icontains=sought)
    else:
        found = found.filter(is_active=True, standing=Standing.ACTIVE)
    found = found.order_by(Lower("nickname")).prefetch_related("offices", "entries__ladder")
    page = Paginator(found, MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "ladders/members.html", {"page": page, "sought": sought})


@require_safe
def member_page(request: HttpRequest, nickname: str) -> HttpResponse:
    member = _member(nickname)
    games = Paginator(careers.with_games(careers.postings(member)), GAMES_A_PAGE)
    context = {
        "member": member,
        "offices": sorted(role.label for role in member.roles),
        "careers": careers.careers(member),
        "pace": careers.pace(member),
        "running": matches.with_players(matches.running(member)).order_by("-began")[:GAMES_A_PAGE],
        "page": games.get_page(request.GET.get("page")),
        "opponents": careers.most_met(member),
    }
    return render(request, "ladders/member.html", context)


@require_safe
def head_to_head(request: HttpRequest, nickname: str, other: str) -> HttpResponse:
    member, opponent = _member(nickname), _member(other)
    meetings = careers.meetings(member, opponent)
    ladders = careers.by_ladder(meetings)
    games = Paginator(careers.with_games(meetings), GAMES_A_PAGE)
    context = {
        "member": member,
        "opponent": opponent,
        "ladders": ladders,
        "totals": {name: sum(row[name] for row in ladders) for name in ("wins", "losses")},
        "page": games.get_page(request.GET.get("page")),
    }
    return render(request, "ladders/head_to_head.html", context)
