from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from fieldpost.club.members.models import Member


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "club/base.html")


def members(request: HttpRequest) -> HttpResponse:
    return render(request, "club/base.html")


def member(request: HttpRequest, nickname: str) -> HttpResponse:
    get_object_or_404(Member, nickname=nickname)
    return render(request, "club/base.html")
