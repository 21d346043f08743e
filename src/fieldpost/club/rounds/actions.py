"""What the forms on a simultaneous game's pages are sent to."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from fieldpost.club.games.pages import refusal_on
from fieldpost.club.games.renewed import require_not_lost
from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown
from fieldpost.club.members.models import Level
from fieldpost.club.rounds import gathering, play, replacing, state, votes
from fieldpost.club.rounds.forms import InviteForm, OrdersForm, ShareForm, VoteForm
from fieldpost.club.rounds.views import find, show


@member_action
def join(request: MemberRequest, number: int) -> HttpResponse:
    game, form = find(number).game, ShareForm(request.POST)
    if not form.is_valid() and not game.started_at:
        return show(request, game.sitting, form=form)
    with refusal_shown(request):
        gathering.join(number, request.user, form.cleaned_data.get("entropy", ""))
    return redirect(game)


@member_action
def invite(request: MemberRequest, number: int) -> HttpResponse:
    game, form = find(number).game, InviteForm(request.POST)
    if form.is_valid():
        with refusal_on(form):
            gathering.invite(number, request.user, form.cleaned_data["invited"])
            return redirect(game)
    return show(request, find(number), invite_form=form)


@member_action
def step_back(request: MemberRequest, number: int) -> HttpResponse:
    find(number)
    with refusal_shown(request):
        gathering.step_back(number, request.user)
        messages.success(request, f"You do not play in game {number}. The others are told.")
    return redirect("lobby:home")


@member_action
def start(request: MemberRequest, number: int) -> HttpResponse:
    game = find(number).game
    with refusal_shown(request):
        gathering.start_now(number, request.user)
    return redirect(game)


@member_action
def fill(request: MemberRequest, number: int) -> HttpResponse:
    game = find(number).game
    if (level := request.POST.get("level", "")) not in Level.values:
        raise BadRequest("The computer's level is easy or strong.")
    with refusal_shown(request):
        gathering.fill(number, request.user, Level(level))
    return redirect(game)


@member_action
@never_cache
@sensitive_post_parameters("text")
def write(request: MemberRequest, number: int) -> HttpResponse:
    game = find(number, started=True).game
    form = OrdersForm(request.POST)
    if not form.is_valid():
        raise BadRequest("Orders come with the number of their round.")
    given, ready = form.cleaned_data, {"yes": True, "no": False}.get(request.POST.get("ready", ""))
    with refusal_on(form):
        require_not_lost(game, given["step"])
        play.send(number, request.user, given["round"], text=given["text"], ready=ready)
        return redirect(f"{_about(number)}#orders")
    return show(request, find(number), form=form)


@member_action
def vote(request: MemberRequest, number: int) -> HttpResponse:
    game = find(number, started=True).game
    form = VoteForm(request.POST)
    if not form.is_valid():
        raise BadRequest("A vote comes with its motion and its round.")
    given = form.cleaned_data
    with refusal_shown(request):
        require_not_lost(game, given["step"])
        votes.cast(number, request.user, given["round"], given["motion"], agrees=given["agrees"])
    return redirect(_about(number))


@member_action
def take_over(request: MemberRequest, number: int) -> HttpResponse:
    game = find(number, started=True).game
    with refusal_shown(request):
        replacing.take_over(number, request.user, request.POST.get("seat", ""))
    return redirect(game)


@login_required
def resign(request: MemberRequest, number: int) -> HttpResponse:
    sitting = find(number, started=True)
    if request.method == "POST":
        with refusal_shown(request):
            replacing.resign(number, request.user)
    elif state.draft_of(sitting, request.user):
        return render(request, "rounds/resign.html", {"game": sitting.game, "sitting": sitting})
    return redirect(_about(number))


def _about(number: int) -> str:
    return reverse("games:about", args=[number])
