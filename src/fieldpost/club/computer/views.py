from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from fieldpost import catalogue
from fieldpost.club.calculator import service as odds
from fieldpost.club.computer import opening, stopping
from fieldpost.club.computer.forms import SimultaneousForm, TwoSidedForm
from fieldpost.club.games.models import Game
from fieldpost.club.games.pages import refusal_on
from fieldpost.club.lobby import seating
from fieldpost.club.members.access import (
    MemberRequest,
    member_action,
    refusal_shown,
    require_standing,
)
from fieldpost.club.presets.picker import Picker


# Most who come here signed out have no account yet, and that page links to the other.
@login_required(login_url="account_signup")
def new_game(request: MemberRequest) -> HttpResponse:
    require_standing(request.user)
    name = request.GET.get("edition", next(iter(catalogue.EDITIONS)))
    if name in catalogue.SIMULTANEOUS:
        return _simultaneous(request, catalogue.SIMULTANEOUS[name])
    if name in catalogue.EDITIONS:
        return _two_sided(request, catalogue.EDITIONS[name])
    raise Http404


def _two_sided(request: MemberRequest, edition: catalogue.EditionInfo) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = TwoSidedForm(data, edition, request.user)
    picker = Picker(data, edition.name, request.user)
    if picker.runs_errand():
        form.errors.clear()
    elif form.is_valid() and picker.is_valid():
        with refusal_on(form):
            game = opening.open_game(
                request.user,
                edition=edition.name,
                options=[*form.chosen_options(), *picker.options()],
                holders=form.cleaned_data["holders"],
                levels=form.levels(),
                chain_end=form.cleaned_data["chain_end"],
                words=form.cleaned_data["entropy"],
            )
            return redirect(game)
    return _page(request, "two_sided", form, picker=picker)


def _simultaneous(request: MemberRequest, edition: catalogue.SimultaneousInfo) -> HttpResponse:
    form = SimultaneousForm(request.POST if request.method == "POST" else None, edition)
    if form.is_valid():
        chosen = form.cleaned_data
        with refusal_on(form):
            game = opening.open_simultaneous(
                request.user,
                edition=edition.name,
                size=chosen["size"],
                level=chosen["level"],
                watches=chosen["side"] == "watch",
                settings=form.chosen_settings(),
                chain_end=chosen["chain_end"],
                words=chosen["entropy"],
            )
            return redirect(game)
    return _page(request, "simultaneous", form)


def _page(request: MemberRequest, template: str, form: Form, **more: object) -> HttpResponse:
    context = {
        "form": form,
        "editions": [*catalogue.EDITIONS.values(), *catalogue.SIMULTANEOUS.values()],
        "chain_end": seating.reserved_chain(request.user).end,
        "is_warming": odds.is_warming(),
        "watched": stopping.watched_by(request.user),
    }
    return render(request, f"computer/{template}.html", context | more)


@member_action
def stop(request: MemberRequest, number: int) -> HttpResponse:
    game = get_object_or_404(Game, number=number)
    with refusal_shown(request):
        stopping.stop_watching(number, request.user)
        messages.success(request, f"{game} is stopped.")
    return redirect("computer:new")
