from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from fieldpost import rulebook
from fieldpost.catalogue import EDITIONS, SIMULTANEOUS
from fieldpost.referee.house.choosing import known_rules
from fieldpost.rulebook import house
from fieldpost.rulebook.pages import page_of

GAMES = EDITIONS | SIMULTANEOUS


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    editions = [(info, _page(name)) for name, info in GAMES.items()]
    return render(request, "rules/index.html", {"editions": editions, "house": _house_page()})


@require_safe
def edition(request: HttpRequest, edition: str) -> HttpResponse:
    if edition not in GAMES:
        raise Http404
    context = {"shown": GAMES[edition], "editions": GAMES.values(), "page": _page(edition)}
    return render(request, "rules/edition.html", context)


@require_safe
def house_rules(request: HttpRequest) -> HttpResponse:
    context = {"editions": GAMES.values(), "page": _house_page()}
    return render(request, "rules/house.html", context)


@cache
def _house_page() -> rulebook.Page:
    return page_of(house.markdown(known_rules().values(), _silhouette))


@cache
def _page(edition: str) -> rulebook.Page:
    return rulebook.page(edition, _silhouette)


def _silhouette(kind: str) -> str:
    return f'<svg aria-hidden="true"><use href="{reverse("games:units")}#unit-{kind}"/></svg>'
