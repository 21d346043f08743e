from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from fieldpost import rulebook
from fieldpost.catalogue import EDITIONS


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    editions = [(info, _page(name)) for name, info in EDITIONS.items()]
    return render(request, "rules/index.html", {"editions": editions})


@require_safe
def edition(request: HttpRequest, edition: str) -> HttpResponse:
    if edition not in EDITIONS:
        raise Http404
    context = {"shown": EDITIONS[edition], "editions": EDITIONS.values(), "page": _page(edition)}
    return render(request, "rules/edition.html", context)


@cache
def _page(edition: str) -> rulebook.Page:
    return rulebook.page(edition, _silhouette)


def _silhouette(kind: str) -> str:
    return f'<svg aria-hidden="true"><use href="{reverse("games:units")}#unit-{kind}"/></svg>'
