from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown, signed_in
from fieldpost.club.members.models import Member
from fieldpost.club.tournaments import entering
from fieldpost.club.tournaments.display import Display, Round
from fieldpost.club.tournaments.draw import Draw, seeded
from fieldpost.club.tournaments.models import FEWEST_ENTRANTS, ORGANISERS, Entry, Tournament

Stage = Tournament.Stage
TOURNAMENTS_A_PAGE = 20
PAIRINGS_A_PAGE = 48


def find(number: int) -> Tournament:
    return get_object_or_404(Tournament.objects.select_related("ladder", "champion"), pk=number)


def _organises(member: Member | None) -> bool:
    return member is not None and not member.roles.isdisjoint(ORGANISERS)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    own = Entry.objects.filter(tournament=OuterRef("pk"), member=member)
    listed = Tournament.objects.select_related("ladder", "champion").annotate(
        size=Count("entries"), entered=Exists(own)
    )
    past = listed.filter(stage__in=(Stage.FINISHED, Stage.CALLED_OFF)).order_by("-ended_at", "-pk")
    page = Paginator(past, TOURNAMENTS_A_PAGE).get_page(request.GET.get("page"))
    groups = {
        "Open for entry": list(listed.filter(stage=Stage.OPEN).order_by("closes_at", "pk")),
        "Running": list(listed.filter(stage=Stage.RUNNING).order_by("-started_at", "-pk")),
    }
    groups = (groups if page.number == 1 else {}) | {"Finished": list(page)}
    context = {
        "groups": [(title, group) for title, group in groups.items() if group],
        "page": page,
        "organises": _organises(member),
    }
    return render(request, "tournaments/index.html", context)


@require_safe
def tournament_page(request: HttpRequest, number: int) -> HttpResponse:
    tournament, member = find(number), signed_in(request)
    context: dict[str, Any] = {"tournament": tournament}
    if tournament.started_at:
        display = Display(Draw(tournament), member)
        entries = display.draw.entries
        show = _bracket if tournament.is_knockout else _round_robin
        context |= {"display": display} | show(request, display.rounds)
    else:
        entries = seeded(tournament)
        context |= {
            "places_left": tournament.most_entrants - len(entries),
            "could_start": len(entries) >= FEWEST_ENTRANTS,
        }
    own = next((entry for entry in entries if entry.member == member), None)
    context |= {"entries": entries, "own": own, "organises": _organises(member) and not own}
    return render(request, "tournaments/tournament.html", context)


def _bracket(request: HttpRequest, rounds: list[Round]) -> dict[str, Any]:
    """From a chosen round on: without the early ones, the later ones fit a small screen."""
    first = Paginator(rounds, 1).get_page(request.GET.get("from")).number
    return {"rounds": rounds[first - 1 :]}


def _round_robin(request: HttpRequest, rounds: list[Round]) -> dict[str, Any]:
    pages = Paginator(rounds, max(1, PAIRINGS_A_PAGE // len(rounds[0].cards)))
    live = next((index for index, one in enumerate(rounds) if one.is_live), 0)
    return {"page": pages.get_page(request.GET.get("page", live // pages.per_page + 1))}


@member_action
def enter(request: MemberRequest, number: int) -> HttpResponse:
    tournament = find(number)
    with refusal_shown(request):
        entering.enter(number, request.user)
        messages.success(request, "You are entered. You get a letter when it starts.")
    return redirect(tournament)


@member_action
def take_back(request: MemberRequest, number: int) -> HttpResponse:
    tournament = find(number)
    with refusal_shown(request):
        entering.take_back(number, request.user)
        messages.success(request, "You have withdrawn. You can enter again until entry closes.")
    return redirect(tournament)


@login_required
def withdraw(request: MemberRequest, number: int) -> HttpResponse:
    tournament = find(number)
    if request.method == "POST":
        with refusal_shown(request):
            entering.withdraw(number, request.user)
            messages.success(request, "You have withdrawn.")
    elif Display(Draw(tournament), request.user).may_withdraw:
        return render(request, "tournaments/withdraw.html", {"tournament": tournament})
    return redirect(tournament)
