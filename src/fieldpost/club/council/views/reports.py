"""The code of conduct, and a member's side of a report."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.council import reports
from fieldpost.club.council.forms import ReportForm, refusal_on
from fieldpost.club.council.models import Report
from fieldpost.club.games.models import Game
from fieldpost.club.members.access import MemberRequest, require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.talk import channels, moderation
from fieldpost.club.talk.models import Post, Remark

REPORTS_A_PAGE = 25


@require_safe
def conduct(request: HttpRequest) -> HttpResponse:
    return render(request, "council/conduct.html")


@login_required
@require_safe
def own(request: MemberRequest) -> HttpResponse:
    made = Report.objects.filter(reporter=request.user).select_related("member")
    page = Paginator(made, REPORTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "council/own_reports.html", {"page": page})


@login_required
def of_member(request: MemberRequest, number: int) -> HttpResponse:
    return _new(request, get_object_or_404(Member, pk=number))


@login_required
def of_post(request: MemberRequest, number: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=number)
    return _new(request, post.author, post)


@login_required
def of_remark(request: MemberRequest, number: int, name: str, place: int) -> HttpResponse:
    line = channels.lines(get_object_or_404(Game, number=number), request.user).get(name)
    if not (line and line.channel.length):
        raise Http404
    remark = get_object_or_404(line.channel.remarks, number=place)
    return _new(request, remark.author, remark)


def _new(
    request: MemberRequest, member: Member, message: Post | Remark | None = None
) -> HttpResponse:
    require_standing(request.user)
    if message and not moderation.may_see(request.user, message):
        raise Http404
    form = ReportForm(
        request.POST if request.method == "POST" else None, initial=request.GET.dict()
    )
    if message:
        del form.fields["game"]
    if form.is_valid():
        with refusal_on(form):
            report = reports.make(request.user, member, message=message, **form.cleaned_data)
            messages.success(request, "Your report is with the officers. You will hear by mail.")
            return redirect(report)
    context = {"form": form, "member": member, "quoted": message}
    return render(request, "council/new_report.html", context)
