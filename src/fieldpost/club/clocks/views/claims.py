from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from fieldpost.club.clocks import absences, forfeits
from fieldpost.club.clocks.forms import AnswerForm, ClaimForm, VerdictForm
from fieldpost.club.clocks.models import Claim
from fieldpost.club.games.models import Game
from fieldpost.club.games.pages import find, refusal_on
from fieldpost.club.members.access import (
    MemberRequest,
    member_action,
    refusal_shown,
    require_office,
)
from fieldpost.club.members.models import Role
from fieldpost.club.rolls.models import Roll

ROLLS_SHOWN = 10


@login_required
def new(request: MemberRequest, number: int) -> HttpResponse:
    game, form = find(number), ClaimForm(request.POST if request.method == "POST" else None)
    context: dict[str, object] = {"game": game, "form": form}
    if form.is_valid():
        with refusal_on(form):
            claim = forfeits.claim(number, request.user, form.cleaned_data["words"])
            messages.success(request, "Your claim is with the Commander of Games.")
            return redirect(claim)
    else:
        with refusal_shown(request):
            context["silence"] = forfeits.grounds(game, request.user)
        if "silence" not in context:
            return redirect("games:about", number)
    context["outcomes"] = forfeits.outcomes(game)
    return render(request, "clocks/new_claim.html", context)


@login_required
def page(request: MemberRequest, number: int) -> HttpResponse:
    return _show(request, _find(request, number))


@member_action
def answer(request: MemberRequest, number: int) -> HttpResponse:
    claim, form = _find(request, number), AnswerForm(request.POST)
    if form.is_valid():
        with refusal_on(form):
            forfeits.answer(number, request.user, form.cleaned_data["words"])
            messages.success(request, "The Commander of Games has your answer.")
            return redirect(claim)
    return _show(request, claim, answer_form=form)


@member_action
def withdraw(request: MemberRequest, number: int) -> HttpResponse:
    claim = _find(request, number)
    with refusal_shown(request):
        forfeits.withdraw(number, request.user)
        messages.success(request, "Your claim is withdrawn, and the game goes on.")
    return redirect(claim)


@member_action
def decide(request: MemberRequest, number: int) -> HttpResponse:
    claim = _find(request, number)
    require_office(request.user, Role.COMMANDER, parties=claim.game.parties())
    form = VerdictForm(request.POST, claim)
    if form.is_valid():
        with refusal_on(form):
            forfeits.decide(number, request.user, **form.cleaned_data)
            messages.success(request, "Your decision is logged, and the players are told.")
            return redirect(claim)
    return _show(request, claim, verdict_form=form)


def _find(request: MemberRequest, number: int) -> Claim:
    """Its words are for the players and the Commander, and administrators who must find one."""
    claim = get_object_or_404(Claim.objects.prefetch_related("game__players__member"), pk=number)
    if not claim.game.player(request.user):
        require_office(request.user, Role.COMMANDER, Role.ADMINISTRATOR)
    return claim


def _show(request: MemberRequest, claim: Claim, **sent: Form) -> HttpResponse:
    game, member = claim.game, request.user
    answers = list(claim.answers.select_related("member"))
    context = {
        "claim": claim,
        "game": game,
        "answers": answers,
        "absences": absences.of(claim.silent).filter(ends_at__gt=claim.silent_since),
        "earlier": game.claims.filter(pk__lt=claim.pk),
    }
    if claim.is_open and member in claim.silent and all(a.member != member for a in answers):
        context["answer_form"] = AnswerForm()
    if forfeits.open_claims(member).filter(pk=claim.pk).exists():
        context["verdict_form"] = VerdictForm(None, claim)
        context["held_until"] = forfeits.held_until(claim)
    if game.kind == Game.Kind.REPORTED:
        rolls = Roll.objects.filter(book__game=game).select_related("roller")
        context |= {"rolls": rolls[:ROLLS_SHOWN], "roll_count": rolls.count()}
    return render(request, "clocks/claim.html", context | sent)
