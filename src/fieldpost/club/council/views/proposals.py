from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.council import proposals
from fieldpost.club.council.forms import ProposalForm, ReasonForm, refusal_on
from fieldpost.club.council.models import Proposal
from fieldpost.club.members.access import (
    MemberRequest,
    member_action,
    refusal_shown,
    require_voice,
    signed_in,
)
from fieldpost.club.talk.models import Post
from fieldpost.club.talk.voice import obstacle

PROPOSALS_A_PAGE = 20


def _all() -> QuerySet[Proposal]:
    return Proposal.objects.select_related("proposer", "topic__author", "ladder")


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    open_first = _all().alias(is_open=Q(stage=Proposal.Stage.OPEN)).order_by("-is_open", "-pk")
    page = Paginator(open_first, PROPOSALS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "council/proposals.html", {"page": page})


@require_safe
def passed(request: HttpRequest) -> HttpResponse:
    rules = _all().filter(stage=Proposal.Stage.PASSED)
    page = Paginator(rules, PROPOSALS_A_PAGE).get_page(request.GET.get("page"))
    posts = Post.objects.filter(topic__in=[rule.topic_id for rule in page], number=1)
    wording = {post.topic_id: post for post in posts.select_related("author")}
    context = {"page": page, "rules": [(rule, wording[rule.topic_id]) for rule in page]}
    return render(request, "council/passed.html", context)


@login_required
def new(request: MemberRequest) -> HttpResponse:
    require_voice(request.user)
    form = ProposalForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            return redirect(proposals.propose(request.user, **form.cleaned_data))
    return render(request, "council/new_proposal.html", {"form": form})


@require_safe
def proposal_page(request: HttpRequest, number: int) -> HttpResponse:
    proposal, member = get_object_or_404(_all(), pk=number), signed_in(request)
    context = {
        "proposal": proposal,
        "topic": proposal.topic,
        "turnout": proposals.counted_votes(proposal).count(),
        "own_vote": member and proposal.votes.filter(member=member).first(),
        "may_strike": member and not obstacle(proposals.check_striker, member, proposal),
    }
    return render(request, "council/proposal.html", context)


@member_action
def vote(request: MemberRequest, number: int) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=number)
    if (side := request.POST.get("vote")) not in ("for", "against"):
        raise BadRequest("A vote is for or against.")
    with refusal_shown(request):
        proposals.vote(number, request.user, in_favour=side == "for")
    return redirect(proposal)


@member_action
def withdraw(request: MemberRequest, number: int) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=number)
    with refusal_shown(request):
        proposals.withdraw(number, request.user)
        messages.success(request, "Your proposal is withdrawn.")
    return redirect(proposal)


@login_required
def strike(request: MemberRequest, number: int) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=number)
    proposals.check_striker(request.user, proposal)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            proposals.strike(number, request.user, form.cleaned_data["reason"])
            return redirect(proposal)
    context = {"form": form, "proposal": proposal, "back": "council:proposals"}
    return render(request, "council/strike.html", context)
