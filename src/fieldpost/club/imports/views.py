import csv
from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from fieldpost.club.imports import allowance, importing
from fieldpost.club.imports.models import Import
from fieldpost.club.imports.plan import Plan, uncollected
from fieldpost.club.imports.reading.cells import SEPARATORS
from fieldpost.club.ladders.history import KEEPERS
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.ladders.spreadsheets import BYTE_ORDER_MARK, as_text
from fieldpost.club.members.access import MemberRequest, member_action, officers_only, refusal_shown

ROWS_A_PAGE = 50
QUESTIONS = ("dates", "joined", "ratings", "earned", "namesakes")

keepers_only = officers_only(*KEEPERS)


def _import(number: int) -> Import:
    return get_object_or_404(Import.objects.select_related("ladder", "officer"), pk=number)


@require_http_methods(["GET", "HEAD", "POST"])
@keepers_only
def upload(request: MemberRequest, slug: str) -> HttpResponse:
    ladder, error = get_object_or_404(Ladder, slug=slug), ""
    if request.method == "POST":
        sent = request.FILES.getlist("files")
        if 1 <= len(sent) <= 2:
            files = [(file.name or "file", file.read()) for file in sent]
            return redirect(importing.upload(request.user, ladder, files))
        error = "Choose a file of members, a file of results, or one of each."
    earlier = Paginator(ladder.imports.select_related("officer").defer("aliases"), ROWS_A_PAGE)
    page = earlier.get_page(request.GET.get("page"))
    context = {"ladder": ladder, "error": error, "page": page, "megabytes": allowance.MEGABYTES}
    return render(request, "imports/upload.html", context, status=400 if error else 200)


@require_safe
@keepers_only
@uncollected()
def preview(request: MemberRequest, number: int) -> HttpResponse:
    if (draft := _import(number)).done_at:
        return render(request, "imports/done.html", {"draft": draft, "ladder": draft.ladder})
    plan = Plan(draft)
    lists: dict[str, Sequence[object]] = {
        "faults": plan.faults,
        "standings": plan.standings if plan.is_settled else [],
        "notes": plan.notes,
        "members": plan.people,
        "results": plan.results,
    }
    tabs = {name: len(rows) for name, rows in lists.items() if rows}
    if (shown := request.GET.get("show")) not in tabs:
        shown = next(iter(tabs), "notes")
    ready = plan.is_settled and not plan.is_empty
    context = {
        "draft": draft,
        "ladder": plan.ladder,
        "plan": plan,
        "files": [
            (calendar, SEPARATORS.get(calendar.sheet.separator, calendar.sheet.separator))
            for calendar in plan.calendars
        ],
        "matched": len(plan.people) - len(plan.newcomers),
        "tabs": tabs,
        "shown": shown,
        "page": Paginator(lists[str(shown)], ROWS_A_PAGE).get_page(request.GET.get("page")),
        "ready": ready,
        "summary": importing.summary(plan),
        "own": ready and plan.concerns(request.user),
        "seconders": importing.seconders(request.user, plan) if ready else [],
    }
    return render(request, "imports/preview.html", context)


@require_safe
@keepers_only
def faults(_: MemberRequest, number: int) -> HttpResponse:
    if (draft := _import(number)).done_at:
        raise Http404
    response = HttpResponse(BYTE_ORDER_MARK, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = 'attachment; filename="faults.csv"'
    writer = csv.writer(response)
    writer.writerow(["File", "Row", "Column", "Value", "Fault"])
    for file, row, column, value, words in Plan(draft).faults:
        writer.writerow([as_text(file), row, column, as_text(value[:200]), as_text(words)])
    return response


@member_action
@keepers_only
def answer(request: MemberRequest, number: int) -> HttpResponse:
    draft = _import(number)
    given = {name: request.POST[name][:20] for name in QUESTIONS if name in request.POST}
    importing.answer(request.user, draft, {n: a for n, a in given.items() if a.isprintable()})
    return redirect(draft)


@member_action
@keepers_only
def refer(request: MemberRequest, number: int) -> HttpResponse:
    draft = _import(number)
    with refusal_shown(request):
        asked = importing.refer(request.user, draft)
        messages.success(request, f"It now waits for {' or '.join(map(str, asked))}.")
    return redirect(draft)


@member_action
@keepers_only
def confirm(request: MemberRequest, number: int) -> HttpResponse:
    # The browser shows the answer to the second of two clicks, so that too leads to the receipt.
    if not (draft := _import(number)).done_at:
        with refusal_shown(request):
            fingerprint = request.POST.get("fingerprint", "")
            importing.confirm(request.user, draft, fingerprint, invite="invite" in request.POST)
    return redirect(draft)


@member_action
@keepers_only
def discard(request: MemberRequest, number: int) -> HttpResponse:
    draft = _import(number)
    importing.discard(request.user, draft)
    return redirect("imports:upload", draft.ladder.slug)
