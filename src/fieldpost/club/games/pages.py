"""The pages around a game: its particulars, a team's affairs, results and rulings."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fieldpost import catalogue
from fieldpost.club.games import bids, reported, rulings, teams
from fieldpost.club.games.forms import DisputeForm, DivisionForm, RulingForm
from fieldpost.club.games.models import Game, Player
from fieldpost.club.members.access import (
    Forbidden,
    MemberRequest,
    member_action,
    refusal_shown,
    signed_in,
)
from fieldpost.refusal import Refusal


def find(number: int) -> Game:
    """A game of two sides. No page that is made for those has anything to say of another."""
    games = Game.objects.exclude(edition__in=catalogue.SIMULTANEOUS)
    return get_object_or_404(games.prefetch_related("players__member"), number=number)


@contextmanager
def refusal_on(form: Form) -> Iterator[None]:
    """Put a refusal on the form, which can then be shown again with all that was typed."""
    try:
        yield
    except Forbidden:
        raise
    except Refusal as refusal:
        form.add_error(None, refusal.message)


def particulars(request: HttpRequest, game: Game) -> dict[str, object]:
    """What `games/game.html` needs."""
    member = signed_in(request)
    player = game.player(member)
    return {
        "game": game,
        "player": player,
        "own_side": player and game.side(player.team),
        "other_side": player and game.side(1 - player.team),
        "opening": bids.opening_of(game),
        "teams_that_bid": list(game.bids.values_list("team", flat=True)),
        "may_dispute": player and reported.may_dispute(game, player),
        "may_rule": member and rulings.may_rule(game, member),
        "dispute_form": DisputeForm(),
    }


@require_safe
@never_cache
def about(request: HttpRequest, number: int) -> HttpResponse:
    game = find(number)
    if game.stage == Game.Stage.WAITING:
        return redirect(game)
    return render(request, "games/game.html", particulars(request, game))


@login_required
def team(request: MemberRequest, number: int) -> HttpResponse:
    game = find(number)
    player = _player(request, game)
    form = DivisionForm(request.POST if request.method == "POST" else None, game, player)
    if form.is_valid():
        with refusal_on(form):
            teams.divide(number, request.user, form.changes())
            messages.success(request, "Your team's powers are divided.")
            return redirect("games:about", number)
    return render(request, "games/team.html", {"game": game, "division": form})


@login_required
def concede(request: MemberRequest, number: int) -> HttpResponse:
    game = find(number)
    player = _player(request, game)
    if request.method == "POST":
        with refusal_shown(request):
            if not teams.concede(number, request.user).is_over:
                messages.success(request, "Your partners are asked. Until they agree, play on.")
    elif game.stage == Game.Stage.RUNNING:
        context = particulars(request, game) | {"holdouts": teams.holdouts(game, player)}
        return render(request, "games/concede.html", context)
    return redirect("games:about", number)


@member_action
def play_on(request: MemberRequest, number: int) -> HttpResponse:
    _player(request, find(number))
    with refusal_shown(request):
        teams.play_on(number, request.user)
    return redirect("games:about", number)


@member_action
def moved(request: MemberRequest, number: int) -> HttpResponse:
    _player(request, game := find(number))
    with refusal_shown(request):
        reported.announce_move(number, request.user)
    return redirect(game)


@login_required
def report(request: MemberRequest, number: int) -> HttpResponse:
    _player(request, game := find(number))
    if request.method == "POST":
        with refusal_shown(request):
            reported.report_win(number, request.user)
    elif game.stage == Game.Stage.RUNNING and not game.has_board:
        return render(request, "games/report.html", particulars(request, game))
    return redirect("games:about", number)


@member_action
def dispute(request: MemberRequest, number: int) -> HttpResponse:
    _player(request, game := find(number))
    form = DisputeForm(request.POST)
    if form.is_valid():
        with refusal_on(form):
            reported.dispute(number, request.user, form.cleaned_data["words"])
            messages.success(request, "The officers have your dispute. You will get their ruling.")
            return redirect(game)
    return render(request, "games/game.html", particulars(request, game) | {"dispute_form": form})


@login_required
def ruling(request: MemberRequest, number: int) -> HttpResponse:
    game, officer = find(number), request.user
    rulings.require_judge(game, officer)
    form = RulingForm(request.POST if request.method == "POST" else None, game)
    if form.is_valid():
        verdict, reason = form.cleaned_data["verdict"], form.cleaned_data["reason"]
        with refusal_on(form):
            if verdict == "uphold":
                rulings.uphold(number, officer, reason)
            elif verdict == "void":
                rulings.void(number, officer, reason)
            else:
                rulings.award(number, officer, int(verdict), reason)
            messages.success(request, "Your ruling is logged, and the players are told.")
            return redirect("games:about", number)
    return render(request, "games/ruling.html", particulars(request, game) | {"form": form})


def _player(request: MemberRequest, game: Game) -> Player:
    try:
        return teams.require_player(game, request.user)
    except teams.NotAPlayer as refusal:
        raise Forbidden(refusal.rule, refusal.message) from None
