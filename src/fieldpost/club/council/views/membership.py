from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from fieldpost.club.council import farewells, membership
from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown
from fieldpost.club.members.models import Member, Role


@login_required
def leave(request: MemberRequest) -> HttpResponse:
    member = request.user
    if not member.in_good_standing:
        return redirect("lobby:home")
    if request.method == "POST":
        with refusal_shown(request):
            if not request.POST.get("confirmed"):
                messages.error(request, "Tick the box to confirm that you want to leave.")
            else:
                membership.leave(member)
                return redirect("lobby:home")
    context = {
        "fates": farewells.foresee(member),
        "is_last": list(Member.objects.officers(Role.ADMINISTRATOR)) == [member],
    }
    return render(request, "council/leave.html", context)


@member_action
def come_back(request: MemberRequest) -> HttpResponse:
    membership.come_back(request.user)
    messages.success(request, f"Welcome back, {request.user}.")
    return redirect("lobby:home")
