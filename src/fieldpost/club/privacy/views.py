from io import BytesIO

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fieldpost.club.council import farewells
from fieldpost.club.limits import rates
from fieldpost.club.members import nicknames
from fieldpost.club.members.access import MemberRequest, officers_only, refusal_shown
from fieldpost.club.members.models import Member, Role
from fieldpost.club.privacy import erasing, exporting
from fieldpost.club.privacy.forms import EraseForForm, EraseForm


@require_safe
@login_required
def index(request: MemberRequest) -> HttpResponse:
    return render(request, "privacy/index.html")


@require_safe
@never_cache
@login_required
def export(request: MemberRequest) -> HttpResponse:
    rates.EXPORTS.take(request.user.pk)
    archive = BytesIO()
    exporting.write(request.user, archive)
    disposition = f'attachment; filename="fieldpost-member-{request.user.pk}.zip"'
    return HttpResponse(
        archive.getvalue(), "application/zip", headers={"Content-Disposition": disposition}
    )


@login_required
def erase(request: MemberRequest) -> HttpResponse:
    member, form = request.user, EraseForm(request)
    if form.is_valid():
        with refusal_shown(request):
            erasing.erase(member)
            logout(request)
            messages.success(request, "Your details are erased. Thank you for playing.")
            return redirect("lobby:home")
    context = {
        "form": form,
        "fates": farewells.foresee(member),
        "is_last": list(Member.objects.officers(Role.ADMINISTRATOR)) == [member],
        "stand_in": nicknames.of_erased(member),
        "signed": erasing.rolls_that_name(member),
    }
    return render(request, "privacy/erase.html", context)


@officers_only(Role.ADMINISTRATOR)
def erase_for(request: MemberRequest) -> HttpResponse:
    form = EraseForForm(request)
    if form.is_valid():
        with refusal_shown(request):
            erasing.erase_for(request.user, form.cleaned_data["member"])
            messages.success(request, "Erased, and entered in the log.")
            return redirect("officers:accounts")
    return render(request, "privacy/erase_for.html", {"form": form, "back": "officers:accounts"})
