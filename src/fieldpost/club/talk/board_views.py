from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fieldpost.club.talk.models import Section


def board(request: HttpRequest) -> HttpResponse:
    return render(request, "talk/board.html", {"sections": Section.labels})
