from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Prefetch, Subquery
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.ladders import challenges, history, matches, offers, spreadsheets, standings
from fieldpost.club.ladders.forms import ProfileForm, SearchForm
from fieldpost.club.ladders.models import Entrant, Ladder, Match
from fieldpost.club.ladders.rule_sets import RANK_CEILINGS, TITLE_FLOORS
from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown, signed_in
from fieldpost.club.members.models import Role
from fieldpost.ratings.titles import RANKS, TITLES
from fieldpost.refusal import Refusal

PLACES_A_PAGE = 50
MATCHES_A_PAGE = 30
LEADERS = 3
FILES = {"standings": spreadsheets.standings_file, "results": spreadsheets.results_file}


def ladder_at(slug: str) -> Ladder:
    return get_object_or_404(Ladder, slug=slug)


def may_configure(request: HttpRequest) -> bool:
    member = signed_in(request)
    return member is not None and Role.ADMINISTRATOR in member.roles


def _tab(request: HttpRequest, ladder: Ladder, tab: str, **context: Any) -> HttpResponse:
    context |= {"ladder": ladder, "tab": tab, "may_configure": may_configure(request)}
    member = signed_in(request)
    context["may_import"] = member is not None and not member.roles.isdisjoint(history.KEEPERS)
    return render(request, f"ladders/{tab}.html", context)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    listed = Entrant.objects.listed()
    top = listed.filter(ladder=OuterRef("pk")).values("pk")
    places = [Subquery(top[place : place + 1]) for place in range(LEADERS)]
    firsts = [pk for row in Ladder.objects.values_list(*places) for pk in row]
    leaders = Prefetch(
        "entrants", listed.filter(pk__in=firsts).select_related("member"), to_attr="leaders"
    )
    sizes = dict(listed.order_by().values_list("ladder").annotate(size=Count("pk")))
    member = signed_in(request)
    own = standings.rows_of(member.entries.all()) if member else []
    rows = {row.entrant.ladder_id: row for row in own}
    ladders = Paginator(Ladder.objects.prefetch_related(leaders), MATCHES_A_PAGE)
    page = ladders.get_page(request.GET.get("page"))
    context = {
        "page": page,
        "ladders": [(ladder, sizes.get(ladder.pk, 0), rows.get(ladder.pk)) for ladder in page],
        "may_configure": may_configure(request),
    }
    return render(request, "ladders/index.html", context)


@require_safe
def standings_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder, member = ladder_at(slug), signed_in(request)
    listed = standings.listed(ladder)
    number, found = request.GET.get("page"), None
    if sought := SearchForm(request.GET).words:
        found = (
            listed.filter(member__nickname__iexact=sought).first()
            or listed.filter(member__nickname__icontains=sought).first()
        )
        if found and not number:
            number = str(standings.rows_above(found) // PLACES_A_PAGE + 1)
    page = Paginator(listed.prefetch_related("member"), PLACES_A_PAGE).get_page(number)
    own = (
        next(iter(standings.rows_of(ladder.entrants.filter(member=member))), None)
        if member
        else None
    )
    context: dict[str, Any] = {
        "page": page,
        "rows": standings.stretch(ladder, list(page), page.start_index() - 1),
        "sought": sought,
        "found": found,
        "own": own,
        "may_play": member and member.in_good_standing and not ladder.closed,
    }
    if own and ladder.is_war_club:
        made, accepted = offers.tally(ladder, own.entrant.member)
        context |= {
            "profile": ProfileForm(initial=vars(own.entrant)),
            "made": made,
            "accepted": accepted,
            "left": max(0, ladder.rules["challenge_lead"] + accepted - made),
        }
    return _tab(request, ladder, "standings", **context)


@require_safe
def matches_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_at(slug)
    stages = {"running": [Match.Stage.RUNNING], "finished": [Match.Stage.FINISHED]}
    stages["void"] = [Match.Stage.VOID, Match.Stage.NULLED]
    if (shown := request.GET.get("show", "running")) not in stages:
        raise Http404
    found = ladder.matches.filter(stage__in=stages[shown]).order_by("-began")
    page = Paginator(matches.with_players(found), MATCHES_A_PAGE).get_page(request.GET.get("page"))
    return _tab(request, ladder, "matches", page=page, shown=shown, lists=list(stages))


@require_safe
def challenges_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_at(slug)
    found = challenges.waiting().filter(ladder=ladder).order_by("-to_anybody", "-pk")
    page = Paginator(found, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    return _tab(request, ladder, "challenges", page=page)


@require_safe
def rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = ladder_at(slug)
    versions = {str(rules.version): rules for rules in ladder.versions.all()}
    if not (rules := versions.get(request.GET.get("version", str(ladder.rules.version)))):
        raise Http404
    names: Sequence[str]
    if ladder.is_war_club:
        steps = [rules[setting.name] for setting in RANK_CEILINGS]
        names, spans = RANKS, [*(f"up to {step}" for step in steps), f"above {steps[-1]}"]
    else:
        steps = [rules[setting.name] for setting in TITLE_FLOORS]
        names, spans = TITLES, [f"below {steps[0]}", *(f"from {step}" for step in steps)]
    gaps = (0, 50, 100, 200, 300, 500) if ladder.is_war_club else (0, 15, 50, 100, 180)
    return _tab(
        request,
        ladder,
        "rules",
        rules=rules,
        titles=list(zip(names, spans, strict=True)),
        values=[(gap, rules.terms.value(gap, 0), rules.terms.value(0, gap)) for gap in gaps],
        versions=list(versions.values())[:0:-1],
    )


@require_safe
def export(request: HttpRequest, slug: str, what: str) -> StreamingHttpResponse:
    if what not in FILES:
        raise Http404
    return StreamingHttpResponse(
        FILES[what](ladder_at(slug)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{slug}-{what}.csv"'},
    )


@member_action
def join(request: MemberRequest, slug: str) -> HttpResponse:
    ladder = ladder_at(slug)
    with refusal_shown(request):
        entrant = matches.join(ladder, request.user)
        messages.success(request, f"You are on the ladder, with a rating of {entrant.rating}.")
    return redirect(ladder)


@member_action
def profile(request: MemberRequest, slug: str) -> HttpResponse:
    ladder, form = ladder_at(slug), ProfileForm(request.POST)
    with refusal_shown(request):
        if not form.is_valid():
            raise Refusal("dice-style", "Choose standard dice, low luck or both.")
        challenges.set_profile(ladder, request.user, **form.cleaned_data)
        slot = "open" if form.cleaned_data["slot_open"] else "closed"
        messages.success(request, f"Saved. Your challenge slot is {slot}.")
    return redirect(ladder)
