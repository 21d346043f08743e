from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from fieldpost.club.members.access import MemberRequest, officers_only, refusal_shown
from fieldpost.club.tournaments import organising
from fieldpost.club.tournaments.display import Display
from fieldpost.club.tournaments.draw import Draw
from fieldpost.club.tournaments.forms import AnnouncementForm, ReasonForm, RulingForm
from fieldpost.club.tournaments.models import ORGANISERS
from fieldpost.club.tournaments.views import find
from fieldpost.refusal import Refusal


@officers_only(*ORGANISERS)
def announce(request: MemberRequest) -> HttpResponse:
    form = AnnouncementForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            tournament = organising.announce(request.user, **form.cleaned_data)
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "Entry is open, and the members are being told.")
            return redirect(tournament)
    return render(request, "tournaments/announce.html", {"form": form})


@require_POST
@officers_only(*ORGANISERS)
def start(request: MemberRequest, number: int) -> HttpResponse:
    tournament = find(number)
    with refusal_shown(request):
        organising.start_early(number, request.user)
        messages.success(request, "Entry is closed, and the first games are numbered.")
    return redirect(tournament)


@officers_only(*ORGANISERS)
def call_off(request: MemberRequest, number: int) -> HttpResponse:
    organising.require_organiser(tournament := find(number), request.user)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            organising.call_off(number, request.user, form.cleaned_data["reason"])
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            return redirect(tournament)
    return render(request, "tournaments/call_off.html", {"tournament": tournament, "form": form})


@officers_only(*ORGANISERS)
def ruling(request: MemberRequest, number: int, pk: int) -> HttpResponse:
    organising.require_organiser(tournament := find(number), request.user)
    cards = Display(Draw(tournament), request.user).cards
    if not (pairing := next((pairing for pairing in cards if pairing.pk == pk), None)):
        raise Http404
    form = RulingForm(request.POST if request.method == "POST" else None, pairing)
    if form.is_valid():
        verdict, reason = form.cleaned_data["verdict"], form.cleaned_data["reason"]
        try:
            if verdict == form.REPLAY:
                organising.order_replay(number, pk, request.user, reason)
            else:
                winner = form.candidates[verdict].member
                organising.name_winner(number, pk, request.user, winner, reason)
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "Your ruling is given, and both players are told.")
            return redirect(tournament)
    context = {"tournament": tournament, "card": cards[pairing], "form": form}
    return render(request, "tournaments/ruling.html", context)
