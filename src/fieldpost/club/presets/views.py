from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost import catalogue
from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown
from fieldpost.club.presets import keeping
from fieldpost.club.presets.models import NAME_LENGTH
from fieldpost.house_rules.presets import SHIPPED


@require_safe
@login_required
def index(request: MemberRequest) -> HttpResponse:
    edition = next(one for one in catalogue.EDITIONS.values() if one.house_rules)
    context = {
        "edition": edition,
        "own": [(one, edition.house(one.options)) for one in request.user.presets.all()],
        "shipped": [(name, edition.house(options)) for name, options in SHIPPED.items()],
        "name_length": NAME_LENGTH,
    }
    return render(request, "presets/index.html", context)


@member_action
def rename(request: MemberRequest, pk: int) -> HttpResponse:
    preset = get_object_or_404(request.user.presets, pk=pk)
    with refusal_shown(request):
        keeping.rename(preset, request.POST.get("name", ""))
        messages.success(request, "The preset is renamed.")
    return redirect("presets:index")


@member_action
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    preset = get_object_or_404(request.user.presets, pk=pk)
    preset.delete()
    messages.success(request, f"“{preset}” is deleted. Games and ladders keep its rules.")
    return redirect("presets:index")
