from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.games.models import Game
from fieldpost.club.ladders import challenges, matches, standings
from fieldpost.club.ladders.forms import AnswerForm, PlayersForm, StarsForm, TermsForm
from fieldpost.club.ladders.models import Challenge, Ladder, Match
from fieldpost.club.ladders.offers import Offer
from fieldpost.club.ladders.rule_sets import LOW_LUCK
from fieldpost.club.ladders.views.ladders import ladder_at
from fieldpost.club.members.access import (
    MemberRequest,
    member_action,
    refusal_shown,
    require_standing,
    signed_in,
)
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

SUGGESTED_MEMBERS = 200


@login_required
def new(request: MemberRequest, slug: str) -> HttpResponse:
    """First the players, who are named in the address, and then the stakes and the terms."""
    require_standing(request.user)
    ladder = ladder_at(slug)
    players = PlayersForm(request.GET or None)
    if players.is_valid():
        named = players.cleaned_data
        offer = Offer(ladder, ([request.user, *named["partners"]], named["opponents"]))
        try:
            offer.check()
        except Refusal as refusal:
            players.add_error(None, refusal.message)
        else:
            return _terms(request, offer)
    context = {"ladder": ladder, "form": players, "nicknames": _suggested(ladder, request.user)}
    return render(request, "ladders/players.html", context)


def _suggested(ladder: Ladder, member: Member) -> list[str]:
    others = (
        standings.listed(ladder)
        .filter(slot_open=True, member__last_login__isnull=False)
        .exclude(member=member)
    )
    nicknames = others.order_by("-since").values_list("member__nickname", flat=True)
    return list(nicknames[:SUGGESTED_MEMBERS])


def _terms(request: MemberRequest, offer: Offer) -> HttpResponse:
    initial = {} if False in offer.dice_styles else {"dice": LOW_LUCK}
    form = TermsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            challenge = challenges.make(
                offer.ladder,
                request.user,
                offer.teams[1],
                partners=offer.teams[0][1:],
                kind=Game.Kind(form.cleaned_data["kind"]),
                low_luck=form.cleaned_data["dice"],
                technology=form.cleaned_data["technology"],
            )
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "Your challenge is made.")
            return redirect(challenge)
    context = {"ladder": offer.ladder, "offer": offer, "busy": offer.busy(request.user)}
    return render(request, "ladders/terms.html", context | {"form": form})


@require_safe
def challenge_page(request: HttpRequest, number: int) -> HttpResponse:
    challenge = get_object_or_404(Challenge.objects.prefetch_related("parties__member"), pk=number)
    if challenge.match:
        return redirect(challenge.match)
    member, teams = signed_in(request), challenge.teams
    context: dict[str, Any] = {"challenge": challenge, "ladder": challenge.ladder}
    if challenge.stage == Challenge.Stage.WAITING:
        takes_it = challenge.to_anybody and member != challenge.challenger
        offer = Offer(challenge.ladder, (teams[0], [member] if member and takes_it else teams[1]))
        context |= {"offer": offer, "form": AnswerForm()}
        if member and member.in_good_standing:
            named = member in teams[0][1:] or member in teams[1]
            context |= {
                "may_accept": takes_it or member in challenge.silent,
                "may_decline": named and not challenge.binding,
                "busy": offer.busy(member),
            }
    return render(request, "ladders/challenge.html", context)


@member_action
def accept(request: MemberRequest, number: int) -> HttpResponse:
    challenge, form = get_object_or_404(Challenge, pk=number), AnswerForm(request.POST)
    with refusal_shown(request):
        if not form.is_valid():
            raise Refusal("technology", "Say yes or no to technology.")
        challenge = challenges.accept(number, request.user, **form.cleaned_data)
        news = "The match has begun." if challenge.match else "It waits for the others."
        messages.success(request, f"You have accepted. {news}")
    return redirect(challenge)


@member_action
def decline(request: MemberRequest, number: int) -> HttpResponse:
    challenge = get_object_or_404(Challenge, pk=number)
    with refusal_shown(request):
        challenges.decline(number, request.user)
        messages.success(request, f"You have declined. {challenge.challenger} is told.")
    return redirect(challenge)


@member_action
def withdraw(request: MemberRequest, number: int) -> HttpResponse:
    challenge = get_object_or_404(Challenge, pk=number)
    with refusal_shown(request):
        challenges.withdraw(number, request.user)
        messages.success(request, "You have withdrawn the challenge.")
    return redirect(challenge)


@require_safe
def match_page(request: HttpRequest, number: int) -> HttpResponse:
    found = matches.with_players(Match.objects.all()).prefetch_related(
        "games__game__players__member",
        "games__postings__entrant__member",
        "stars__giver",
        "stars__receiver",
    )
    match = get_object_or_404(found, pk=number)
    rules, games = match.rules, match.games.all()
    context = {
        "match": match,
        "ladder": match.ladder,
        "games": games,
        "stakes": matches.stakes(
            rules.terms, match.teams, match.strengths, len(games), match.bonus
        ),
    }
    if unrated := matches.awaiting_stars(match, signed_in(request)):
        counts = range(rules["fewest_stars"], rules["most_stars"] + 1)
        context |= {"unrated": unrated, "counts": counts}
    return render(request, "ladders/match.html", context)


@member_action
def stars(request: MemberRequest, number: int) -> HttpResponse:
    match, form = get_object_or_404(Match, pk=number), StarsForm(request.POST)
    with refusal_shown(request):
        if not form.is_valid():
            raise Refusal("stars", "Choose an opponent and a number of stars.")
        matches.give_stars(number, request.user, **form.cleaned_data)
        messages.success(request, "Your stars are given.")
    return redirect(match)
