from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost import catalogue
from fieldpost.club.games.models import Game, Seat
from fieldpost.club.games.views import board
from fieldpost.club.lobby import seating
from fieldpost.club.lobby.forms import EntropyForm, NewGameForm
from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown, signed_in
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

GAMES_A_PAGE = 30
GAMES_AT_A_GLANCE = 5
SUGGESTED_MEMBERS = 200
LISTS = {"running": Game.Stage.RUNNING, "open": Game.Stage.WAITING, "finished": Game.Stage.FINISHED}


def _games() -> QuerySet[Game]:
    return Game.objects.prefetch_related("seats__member").order_by("-moved_at")


def _listed(name: str) -> QuerySet[Game]:
    games = _games().filter(stage=LISTS[name])
    if name == "open":
        return games.filter(Exists(Seat.objects.filter(game=OuterRef("pk"), member=None)))
    return games


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not (member := signed_in(request)):
        lists = {name: _listed(name)[:GAMES_AT_A_GLANCE] for name in ("running", "open")}
        return render(request, "lobby/welcome.html", lists)
    mine = _games().filter(pk__in=member.seats.values("game"))
    unfinished = mine.filter(stage__in=[Game.Stage.WAITING, Game.Stage.RUNNING])
    for_me = member.seats.filter(Q(to_move=True) | Q(invited=True)).values("game")
    context = {
        "for_me": unfinished.filter(pk__in=for_me).order_by("moved_at"),
        "for_others": unfinished.exclude(pk__in=for_me),
        "finished": mine.filter(stage=Game.Stage.FINISHED)[:GAMES_A_PAGE],
        "open": _listed("open").exclude(opened_by=member)[:GAMES_AT_A_GLANCE],
    }
    return render(request, "lobby/my_games.html", context)


@require_safe
def all_games(request: HttpRequest) -> HttpResponse:
    shown = request.GET.get("show", "running")
    if shown not in LISTS:
        raise Http404
    page = Paginator(_listed(shown), GAMES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "lobby/games.html", {"lists": list(LISTS), "shown": shown, "page": page})


@login_required
def new_game(request: MemberRequest) -> HttpResponse:
    editions = catalogue.EDITIONS
    if not (edition := editions.get(request.GET.get("edition", next(iter(editions))))):
        raise Http404
    form = NewGameForm(request.POST if request.method == "POST" else None, edition, request.user)
    if form.is_valid():
        try:
            return redirect(
                seating.open_game(
                    request.user,
                    edition=edition.name,
                    options=form.chosen_options(),
                    side=form.cleaned_data["side"],
                    opponent=form.chosen_opponent(),
                    chain_end=form.cleaned_data["chain_end"],
                    words=form.cleaned_data["entropy"],
                )
            )
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    others = Member.objects.invitable().exclude(pk=request.user.pk).order_by("-last_login")
    context = {
        "form": form,
        "editions": editions.values(),
        "chain_end": seating.reserved_chain(request.user).end,
        "nicknames": others.values_list("nickname", flat=True)[:SUGGESTED_MEMBERS],
    }
    return render(request, "lobby/new_game.html", context)


@require_safe
def game_page(request: HttpRequest, number: int) -> HttpResponse:
    game = get_object_or_404(_games(), number=number)
    if game.has_started:
        return board(request, game)
    member = signed_in(request)
    context = {
        "game": game,
        "form": EntropyForm(),
        "side": seating.side_for(game, member),
        "invited": member and game.seats.filter(member=member, invited=True).exists(),
    }
    return render(request, "lobby/waiting.html", context)


@member_action
def join(request: MemberRequest, number: int) -> HttpResponse:
    game = get_object_or_404(Game, number=number)
    form = EntropyForm(request.POST)
    with refusal_shown(request):
        if not form.is_valid():
            raise Refusal("entropy", f"Your share in the dice: {form.errors['entropy'][0]}")
        seating.join(number, request.user, form.cleaned_data["entropy"])
    return redirect(game)


@member_action
def decline(request: MemberRequest, number: int) -> HttpResponse:
    game = get_object_or_404(Game, number=number)
    with refusal_shown(request):
        seating.decline(number, request.user)
        messages.success(request, f"You have declined game {number}. {game.opened_by} is told.")
    return redirect("lobby:home")


@member_action
def withdraw(request: MemberRequest, number: int) -> HttpResponse:
    get_object_or_404(Game, number=number)
    with refusal_shown(request):
        seating.withdraw(number, request.user)
        messages.success(request, f"You have withdrawn game {number}.")
    return redirect("lobby:home")
