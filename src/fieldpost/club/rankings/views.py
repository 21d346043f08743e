from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fieldpost import catalogue
from fieldpost.club.rankings import standings
from fieldpost.ratings.skill import POINTS_A_UNIT, START

ROWS_A_PAGE = 50


@require_safe
def standings_page(request: HttpRequest, edition: str) -> HttpResponse:
    if edition not in catalogue.SIMULTANEOUS:
        raise Http404
    context = {
        "edition": catalogue.SIMULTANEOUS[edition],
        "page": Paginator(standings.of(edition), ROWS_A_PAGE).get_page(request.GET.get("page")),
        "start": START,
        "scale": POINTS_A_UNIT,
    }
    return render(request, "rankings/standings.html", context)
