from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from fieldpost.club.ladders import administration
from fieldpost.club.ladders.forms import NewLadderForm, ReasonForm, SettingsForm
from fieldpost.club.ladders.views.ladders import ladder_at
from fieldpost.club.members.access import MemberRequest, officers_only, refusal_shown
from fieldpost.club.members.models import Role
from fieldpost.club.presets.picker import Picker
from fieldpost.refusal import Refusal


@officers_only(Role.ADMINISTRATOR)
def add(request: MemberRequest) -> HttpResponse:
    form = NewLadderForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            ladder = administration.add(request.user, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("name", refusal.message)
        else:
            messages.success(request, "The ladder is open, with its rule set's usual settings.")
            return redirect("ladders:configure", ladder.slug)
    return render(request, "ladders/add.html", {"form": form})


@officers_only(Role.ADMINISTRATOR)
def configure(request: MemberRequest, slug: str) -> HttpResponse:
    ladder = ladder_at(slug)
    data = request.POST if request.method == "POST" else None
    form, options = SettingsForm(data, ladder), ladder.rules["options"]
    picker = Picker(
        data, ladder.edition, request.user, options=options, auctioned=not ladder.is_war_club
    )
    if picker.runs_errand():
        form.errors.clear()
    elif form.is_valid() and picker.is_valid():
        sent, typed = form.cleaned_data, form.typed(picker.options())
        try:
            if sent["version"] != ladder.rules.version:
                raise Refusal(
                    "stale",
                    f"The rules have changed since you opened this page: {ladder.rules.changes}. "
                    "Check your figures, and save again.",
                )
            administration.configure(
                request.user,
                ladder,
                sent["name"],
                typed,
                reason=sent["reason"],
                preset=picker.preset(),
            )
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "Saved. Matches that have begun keep their rules.")
            return redirect("ladders:rules", slug)
    closing = ReasonForm(auto_id="closing_%s")
    context = {"ladder": ladder, "form": form, "picker": picker, "closing": closing}
    return render(request, "ladders/configure.html", context)


@require_POST
@officers_only(Role.ADMINISTRATOR)
def set_closed(request: MemberRequest, slug: str, closed: bool) -> HttpResponse:
    ladder, form = ladder_at(slug), ReasonForm(request.POST)
    with refusal_shown(request):
        if not form.is_valid():
            raise Refusal("reason", f"The reason: {form.errors['reason'][0]}")
        administration.set_closed(request.user, ladder, closed, **form.cleaned_data)
        messages.success(request, f"The ladder is {'closed' if closed else 'open again'}.")
    return redirect(ladder)
