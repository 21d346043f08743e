from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from fieldpost.club.defaults import giving
from fieldpost.club.defaults.forms import DefaultsForm
from fieldpost.club.defaults.models import Defaults
from fieldpost.club.defaults.orders import by_edition
from fieldpost.club.members.access import MemberRequest, member_action
from fieldpost.club.members.models import Member


@login_required
def index(request: MemberRequest) -> HttpResponse:
    member = request.user
    form = DefaultsForm(request.POST if request.method == "POST" else None, instance=_of(member))
    if form.is_valid():
        Defaults.objects.update_or_create(member=member, defaults=form.cleaned_data)
        messages.success(request, "Saved. They are given in each game that starts from now on.")
        return redirect("defaults:index")
    context = {
        "form": form,
        "editions": {title: lines for title, lines in by_edition(_of(member)).items() if lines},
        "running": giving.running_games(member).count(),
    }
    return render(request, "defaults/index.html", context)


@member_action
def apply(request: MemberRequest) -> HttpResponse:
    outcomes = giving.apply_to_running_games(_of(request.user))
    if given := [str(game.number) for game, refusal in outcomes.items() if not refusal]:
        games = f"game{'s' * (len(given) > 1)} {', '.join(given)}"
        messages.success(request, f"Your standing orders now hold in {games}.")
    for game, refusal in outcomes.items():
        if refusal:
            messages.error(request, f"{game}: {refusal.message}")
    return redirect("defaults:index")


def _of(member: Member) -> Defaults:
    return Defaults.objects.filter(member=member).first() or Defaults(member=member)
