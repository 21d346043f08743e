from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from fieldpost import catalogue
from fieldpost.club.games.forms import DivisionForm
from fieldpost.club.games.models import Game, Player
from fieldpost.club.games.pages import find, particulars, refusal_on
from fieldpost.club.games.views import board
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.lobby.forms import NewGameForm, ReportInForm
from fieldpost.club.members.access import (
    MemberRequest,
    member_action,
    refusal_shown,
    require_standing,
    signed_in,
)
from fieldpost.club.members.models import Member
from fieldpost.club.presets.picker import Picker

GAMES_A_PAGE = 30
GAMES_AT_A_GLANCE = 5
SUGGESTED_MEMBERS = 200
LISTS = {
    "running": [Game.Stage.RUNNING],
    "open": [Game.Stage.WAITING],
    "finished": [Game.Stage.FINISHED, Game.Stage.VOID],
}


def _games() -> QuerySet[Game]:
    players = Prefetch("players", Player.objects.select_related("member"))
    return Game.objects.prefetch_related(players).order_by("-moved_at")


def _listed(name: str) -> QuerySet[Game]:
    return _games().filter(open_to_anyone() if name == "open" else Q(stage__in=LISTS[name]))


def open_to_anyone() -> Q:
    two_sided = Game.objects.filter(stage__in=LISTS["open"], sitting=None)
    one_side_taken = two_sided.alias(teams=Count("players__team", distinct=True)).filter(teams=1)
    vacant = Game.objects.filter(sitting__vacancies__gt=0)
    return Q(pk__in=one_side_taken.values("pk")) | Q(pk__in=vacant.values("pk"))


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not (member := signed_in(request)):
        lists = {name: _listed(name)[:GAMES_AT_A_GLANCE] for name in ("running", "open")}
        return render(request, "lobby/welcome.html", lists)
    people = Player.objects.filter(game=OuterRef("pk"), member__level="")
    watched = Game.objects.filter(~Exists(people), opened_by=member).values("pk")
    mine = _games().filter(Q(pk__in=member.plays.values("game")) | Q(pk__in=watched))
    unfinished = mine.filter(stage__in=[Game.Stage.WAITING, Game.Stage.RUNNING])
    for_me = member.plays.filter(waiting_since__isnull=False).values("game")
    in_full = "page" in request.GET
    size = GAMES_A_PAGE if in_full else GAMES_AT_A_GLANCE
    finished = Paginator(mine.filter(stage__in=LISTS["finished"]), size)
    context = {
        "for_me": unfinished.filter(pk__in=for_me).order_by("moved_at"),
        "for_others": unfinished.exclude(pk__in=for_me),
        "in_full": in_full,
        "finished": finished.get_page(request.GET.get("page")),
        "open": _listed("open").exclude(pk__in=member.plays.values("game"))[:GAMES_AT_A_GLANCE],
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
    require_standing(request.user)
    editions = catalogue.EDITIONS
    if (name := request.GET.get("edition")) in catalogue.SIMULTANEOUS:
        return redirect("rounds:new", name)
    if not (edition := editions.get(request.GET.get("edition", next(iter(editions))))):
        raise Http404
    data = request.POST if request.method == "POST" else None
    form = NewGameForm(data, edition, request.user)
    picker = Picker(data, edition.name, request.user)
    if picker.runs_errand():
        form.errors.clear()
    elif form.is_valid() and picker.is_valid():
        chosen = form.cleaned_data
        with refusal_on(form):
            game = seating.open_game(
                request.user,
                edition=edition.name,
                options=[*form.chosen_options(), *picker.options()],
                kind=Game.Kind(chosen["kind"] or Game.Kind.REFEREED),
                side=form.bids.get(chosen["side"], chosen["side"]),
                sealed_bid=chosen["side"] in form.bids,
                partners=chosen["partners"],
                opponent=chosen["nickname"],
                opponents_partners=chosen["their_partners"],
                chain_end=chosen["chain_end"],
                words=chosen["entropy"],
            )
            return redirect(game)
    others = Member.objects.invitable().exclude(pk=request.user.pk).order_by("-last_login")
    context = {
        "form": form,
        "picker": picker,
        "editions": editions.values(),
        "chain_end": seating.reserved_chain(request.user).end,
        "nicknames": others.values_list("nickname", flat=True)[:SUGGESTED_MEMBERS],
    }
    return render(request, "lobby/new_game.html", context)


@require_safe
@never_cache
def game_page(request: HttpRequest, number: int) -> HttpResponse:
    game = find(number)
    if game.has_board:
        return board(request, game)
    if game.stage != Game.Stage.WAITING:
        return render(request, "games/game.html", particulars(request, game))
    return _waiting_page(request, game, *_forms(request, game))


def _forms(request: HttpRequest, game: Game) -> tuple[ReportInForm, DivisionForm]:
    data = request.POST if request.method == "POST" else None
    player = game.player(signed_in(request))
    return ReportInForm(data, game), DivisionForm(data, game, player)


def _waiting_page(
    request: HttpRequest, game: Game, form: ReportInForm, division: DivisionForm
) -> HttpResponse:
    member = signed_in(request)
    player = game.player(member)
    context = particulars(request, game) | {
        "form": form,
        "division": division,
        "own_bid": player and game.bids.filter(team=player.team).first(),
        "open_side": seating.open_side(game),
        "needs_share": arranging.needs_shares(game),
        "may_decline": seating.may_decline(game, member),
    }
    return render(request, "lobby/waiting.html", context)


@member_action
@never_cache
@sensitive_post_parameters("bid")
def join(request: MemberRequest, number: int) -> HttpResponse:
    game, member = find(number), request.user
    form, division = _forms(request, game)
    if form.is_valid() and division.is_valid():
        given = form.cleaned_data
        with refusal_on(form):
            seating.join(number, member, given["entropy"], given["bid"], division.changes())
            return _onward(request, find(number))
    game = find(number)
    if game.stage == Game.Stage.WAITING and (game.player(member) or seating.open_side(game)):
        return _waiting_page(request, game, form, division)
    messages.error(request, " ".join(str(e) for errors in form.errors.values() for e in errors))
    return redirect(game)


def _onward(request: MemberRequest, game: Game) -> HttpResponse:
    if not game.opened_by and (other := arranging.next_to_report_in(request.user)):
        messages.success(
            request, f"You are ready for game {game.number}. {other} waits for you too."
        )
        return redirect(other)
    return redirect(game)


@member_action
def decline(request: MemberRequest, number: int) -> HttpResponse:
    game = find(number)
    with refusal_shown(request):
        seating.decline(number, request.user)
        messages.success(request, f"You have declined game {number}. {game.opened_by} is told.")
    return redirect("lobby:home")


@member_action
def withdraw(request: MemberRequest, number: int) -> HttpResponse:
    find(number)
    with refusal_shown(request):
        seating.withdraw(number, request.user)
        messages.success(request, f"You have withdrawn game {number}.")
    return redirect("lobby:home")
