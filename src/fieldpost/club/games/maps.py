"""The maps and unit pictures, drawn and compressed once a process."""

import gzip
from collections.abc import Callable
from functools import cache
from hashlib import sha256

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from fieldpost import atlas, catalogue

SVG = "image/svg+xml"


@require_safe
def base(request: HttpRequest, board: str) -> HttpResponse:
    return _answer(request, SVG, atlas.base_svg, _known(board))


@require_safe
def layout(request: HttpRequest, board: str) -> HttpResponse:
    return _answer(request, "application/json", atlas.layout_json, _known(board))


@require_safe
def units(request: HttpRequest) -> HttpResponse:
    return _answer(request, SVG, atlas.units_svg)


def _known(board: str) -> str:
    editions = (*catalogue.EDITIONS.values(), *catalogue.SIMULTANEOUS.values())
    if all(edition.board != board for edition in editions):
        raise Http404
    return board


@cache
def _drawn(draw: Callable[..., str | bytes], *arguments: str) -> tuple[bytes, bytes, str]:
    drawing = draw(*arguments)
    plain = drawing.encode() if isinstance(drawing, str) else drawing
    return plain, gzip.compress(plain), f'W/"{sha256(plain).hexdigest()[:20]}"'


def _answer(
    request: HttpRequest, content_type: str, draw: Callable[..., str | bytes], *arguments: str
) -> HttpResponse:
    plain, packed, etag = _drawn(draw, *arguments)
    # As with static files, a browser keeps its copy for as long as it is told that it is current.
    headers = {"ETag": etag, "Cache-Control": "public, max-age=0", "Vary": "Accept-Encoding"}
    if zipped := "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    response = HttpResponse(packed if zipped else plain, content_type, headers=headers)
    return get_conditional_response(request, etag, response=response) or response
