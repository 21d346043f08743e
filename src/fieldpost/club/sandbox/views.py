"""The pages of a member's sandboxes and plans."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from fieldpost.club.games.models import Game
from fieldpost.club.games.pages import refusal_on
from fieldpost.club.history.views import with_board
from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown
from fieldpost.club.sandbox import planning, trying
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS

PLANS_A_PAGE = 30


class PlanForm(forms.Form):
    text = forms.CharField(
        label="Orders",
        max_length=MAX_SUBMISSION_CHARACTERS,
        widget=forms.Textarea({"rows": 16, "spellcheck": "false", "class": "plan-text"}),
        help_text="As you would type or mail them. End with Done to finish the turn; "
        "otherwise you play on from where the plan stops.",
    )


@require_safe
@never_cache
@login_required
def index(request: MemberRequest) -> HttpResponse:
    plans = request.user.plans.filter(game__stage=Game.Stage.RUNNING).order_by("-kept_at", "pk")
    context = {
        "sandboxes": request.user.sandboxes.order_by("-used_at"),
        "most": trying.MOST_SANDBOXES,
        "page": Paginator(plans, PLANS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "sandbox/index.html", context)


@member_action
def open_sandbox(request: MemberRequest, number: int) -> HttpResponse:
    game = with_board(number)
    with refusal_shown(request):
        return redirect(trying.open_sandbox(request.user, game, request.POST.get("at", "now")))
    return redirect("sandbox:index")


@require_safe
@never_cache
@login_required
@ensure_csrf_cookie
def board(request: MemberRequest, pk: int) -> HttpResponse:
    sandbox = get_object_or_404(request.user.sandboxes, pk=pk)
    game = sandbox.game
    plays = game.player(request.user) is not None and not game.is_over
    return render(request, "sandbox/board.html", {"sandbox": sandbox, "game": game, "plays": plays})


@member_action
def close(request: MemberRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.sandboxes, pk=pk).delete()
    messages.success(request, "The sandbox is closed.")
    return redirect("sandbox:index")


@require_safe
@never_cache
@login_required
def choose_turn(request: MemberRequest, pk: int) -> HttpResponse:
    """Which of the turns that were tried in a sandbox is to be kept."""
    sandbox = get_object_or_404(request.user.sandboxes, pk=pk)
    tried = list(planning.tried_in(sandbox))
    if len(tried) == 1:
        address = reverse("sandbox:plan", args=[sandbox.game_id, *tried[0]])
        return redirect(f"{address}?sandbox={pk}")
    context = {"game": sandbox.game, "sandbox": sandbox, "turns": tried}
    return render(request, "sandbox/turns.html", context)


@require_safe
@never_cache
@login_required
def plans(request: MemberRequest, number: int) -> HttpResponse:
    game = with_board(number)
    kept = {(plan.power, plan.round): plan for plan in request.user.plans.filter(game=game)}
    turns = [(*turn, kept.get(turn)) for turn in planning.coming_turns(game, request.user)]
    return render(request, "sandbox/plans.html", {"game": game, "turns": turns})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def plan(request: MemberRequest, number: int, power: str, round_: int) -> HttpResponse:
    game, member, turn = with_board(number), request.user, (power, round_)
    own = (one for one in member.plans.filter(game=game) if (one.power, one.round) == turn)
    kept, draft = next(own, None), _draft(request, game, turn)
    if request.method == "POST" and "discard" in request.POST:
        if kept:
            kept.delete()
        messages.success(request, "The plan is discarded.")
        return redirect("sandbox:plans", number)
    text = draft or (kept.text if kept else f"{power} turn {round_}\n")
    form = PlanForm(request.POST if request.method == "POST" else None, initial={"text": text})
    if form.is_valid():
        with refusal_on(form):
            kept = planning.keep(game, member, turn, form.cleaned_data["text"])
            messages.success(request, "The plan is kept. Nothing is played until you say so.")
            return redirect(kept)
    elif not form.is_bound and not kept and turn not in planning.coming_turns(game, member):
        return redirect("sandbox:plans", number)
    context: dict[str, object] = {
        "game": game,
        "power": power,
        "round": round_,
        "form": form,
        "kept": kept,
        "draft": draft,
    }
    if kept and not draft and not form.is_bound:
        offer = planning.offer(game, member)
        due = offer if offer and offer.title == str(kept) else None
        context |= {"due": due, "misfits": due.misfits if due else planning.unreadable_lines(kept)}
    return render(request, "sandbox/plan.html", context)


def _draft(request: MemberRequest, game: Game, turn: planning.Turn) -> str:
    for sandbox in request.user.sandboxes.filter(game=game):
        if str(sandbox.pk) == request.GET.get("sandbox"):
            return planning.tried_in(sandbox).get(turn, "")
    return ""
