"""The desk, and the pages on which officers decide."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.corrections.directing import open_cases
from fieldpost.club.council import bans, desk, farewells, powers, reports, sanctions
from fieldpost.club.council.forms import OFFERS, DecisionForm, refusal_on
from fieldpost.club.council.models import Deed, Report
from fieldpost.club.games import reported
from fieldpost.club.members.access import MemberRequest, officers_only
from fieldpost.club.members.models import Member
from fieldpost.club.talk.voice import obstacle

ROWS_A_PAGE = 20
GRAVE = (Deed.DISMISS, Deed.BAN, Deed.UNBAN)
"""These show what they will do, and ask again."""


@officers_only()
@require_safe
def desk_page(request: MemberRequest) -> HttpResponse:
    officer = request.user
    lists = {
        "reports": desk.open_reports(officer).select_related("member"),
        "disputes": reported.open_disputes(officer),
        "corrections": open_cases(officer).select_related("proposer"),
        "pairings": desk.stuck_pairings(officer).select_related(
            "tournament", "first__member", "second__member"
        ),
        "inactive": desk.inactive_members(officer),
    }
    pages = {
        name: Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get(name))
        for name, rows in lists.items()
    }
    duties = {
        "hears_reports": officer.roles & set(powers.JUDGES_OF_CHEATING),
        "hears_disputes": officer.roles & set(reported.JUDGES),
        "keeps_order": officer.roles & set(powers.KEEPERS),
    }
    return render(request, "council/desk.html", pages | duties)


@login_required
def report_page(request: MemberRequest, number: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=number)
    if request.user == report.reporter and request.method != "POST":
        return render(request, "council/report.html", {"report": report})
    if request.user != report.reporter and obstacle(powers.require_hearer, request.user, report):
        raise Http404  # Not even that it exists.
    powers.require_hearer(request.user, report)
    return _decide(request, report.member, report)


@officers_only(*powers.JUDGES_OF_CHEATING)
def record_page(request: MemberRequest, number: int) -> HttpResponse:
    return _decide(request, get_object_or_404(Member, pk=number), None)


def _decide(request: MemberRequest, member: Member, report: Report | None) -> HttpResponse:
    officer = request.user
    obstacles = {
        deed: obstacle(sanctions.check, officer, member, deed, report)
        for deed in (powers.PENALTIES if report else powers.ROLES)
    }
    deeds = [*(powers.CLOSINGS if report else ()), *(d for d in obstacles if not obstacles[d])]
    form = DecisionForm(
        deeds, request.POST if request.method == "POST" else None, initial=request.GET.dict()
    )
    if form.is_valid() and "back" not in request.POST:
        with refusal_on(form):
            return _carry_out(request, member, report, form)
    history = powers.reports_for(officer).filter(member=member)
    if report:
        history = history.exclude(pk=report.pk)
    record = member.sanctions.select_related("officer")
    context = {
        "member": member,
        "report": report,
        "form": form,
        "obstacle": obstacles[Deed.BAN],
        "record": Paginator(record, ROWS_A_PAGE).get_page(request.GET.get("record")),
        "others": Paginator(history, ROWS_A_PAGE).get_page(request.GET.get("others")),
    }
    return render(request, "council/case.html", context)


def _carry_out(
    request: MemberRequest, member: Member, report: Report | None, form: DecisionForm
) -> HttpResponse:
    officer = request.user
    deed, reason, days = (form.cleaned_data[name] for name in ("deed", "reason", "days"))
    if deed in GRAVE and "confirmed" not in request.POST:
        if report:
            reports.check_decision(officer, report, deed, reason)
        sanctions.check(officer, member, deed, report)
        context = {"member": member, "form": form, "deed": deed, "verb": OFFERS[deed][0]}
        if deed == Deed.BAN:
            context["forecast"] = bans.foresee(member)
        elif deed == Deed.DISMISS:
            context["fates"] = farewells.foresee(member)
        return render(request, "council/confirm.html", context)
    if report:
        reports.decide(officer, report.pk, deed, reason, days)
    else:
        sanctions.impose(officer, member, deed, reason, days=days)
    messages.success(request, f"{member}: {deed.label.lower()}. It is entered in the log.")
    return redirect("council:desk" if report or deed == Deed.RETIRE else request.path)
