"""What holds for every request of a member."""

from collections.abc import Callable

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from fieldpost.club.guards import TooOften, too_often
from fieldpost.club.members import attempts
from fieldpost.club.members.access import Forbidden, signed_in


class MemberMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (member := signed_in(request)):
            return self.get_response(request)
        if member.is_barred:
            logout(request)
            return self.get_response(request)
        member.note_activity()
        with timezone.override(member.zone):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        try:
            attempts.count(request)
        except TooOften as refusal:
            return too_often(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Forbidden):
            return render(request, "403.html", {"exception": error.message}, status=403)
        return None
