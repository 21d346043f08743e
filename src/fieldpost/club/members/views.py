from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from fieldpost.club.members.access import MemberRequest
from fieldpost.club.members.forms import SettingsForm


@login_required
def own_settings(request: MemberRequest) -> HttpResponse:
    form = SettingsForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, "Your settings are saved.")
        return redirect("members:settings")
    return render(request, "members/settings.html", {"form": form})
