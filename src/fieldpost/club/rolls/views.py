from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from fieldpost.club.games.models import Game


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rolls/index.html")


def game(request: HttpRequest, number: int) -> HttpResponse:
    return render(request, "rolls/index.html", {"game": get_object_or_404(Game, number=number)})
