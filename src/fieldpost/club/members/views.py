from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from fieldpost.club.members.access import signed_in
from fieldpost.club.members.administrator import appoint, is_invitation


def become_administrator(request: HttpRequest, token: str) -> HttpResponse:
    member = signed_in(request)
    if request.method == "POST" and member and appoint(member, token):
        messages.success(request, "You are now the club's administrator.")
        return redirect("lobby:home")
    valid = is_invitation(token)
    return render(
        request, "members/administrator.html", {"valid": valid}, status=200 if valid else 404
    )
