from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from fieldpost.club.clocks import absences
from fieldpost.club.clocks.forms import AbsenceForm
from fieldpost.club.clocks.models import Absence
from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown
from fieldpost.refusal import Refusal


@login_required
def index(request: MemberRequest) -> HttpResponse:
    member = request.user
    data = request.POST if request.method == "POST" else None
    form = AbsenceForm(data, initial={"first": timezone.localdate()})
    if form.is_valid():
        try:
            absences.announce(member, **form.cleaned_data)
        except Refusal as refusal:  # Being muted too: they can send it again without the note.
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "Your absence is announced to everyone you play with.")
            return redirect("clocks:absences")
    page = Paginator(member.absences.order_by("-starts_at"), 20).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "most_days": absences.MOST_DAYS}
    return render(request, "clocks/absences.html", context)


@member_action
def end(request: MemberRequest, number: int) -> HttpResponse:
    get_object_or_404(Absence, pk=number)
    with refusal_shown(request):
        cancelled = absences.end(number, request.user).is_cancelled
        messages.success(request, "The absence is cancelled." if cancelled else "Welcome back.")
    return redirect("clocks:absences")
