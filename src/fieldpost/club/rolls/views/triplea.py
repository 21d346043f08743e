"""How to point TripleA at the club."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from fieldpost.club.limits import rates
from fieldpost.club.members.access import signed_in
from fieldpost.club.rolls import books, marti
from fieldpost.club.rolls.models import PURPOSE_LENGTH
from fieldpost.club.rolls.views.logs import text_file


@require_safe
def instructions(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    context = _server() | {
        "most_dice": marti.MOST_DICE,
        "allowance": rates.TRIPLEA_IN_A_BOOK.most,
        "chain_end": member and books.next_chain_end(member),
    }
    return render(request, "rolls/triplea.html", context)


@require_safe
def properties(request: HttpRequest) -> HttpResponse:
    text = render_to_string("rolls/fieldpost.properties", _server())
    return text_file(text, "fieldpost.properties")


def _server() -> dict[str, Any]:
    url = urlsplit(settings.CLUB_URL)
    secure, host = url.scheme == "https", url.hostname or ""
    return {
        "club_url": settings.CLUB_URL,
        "secure": secure,
        "host": f"[{host}]" if ":" in host else host,
        # TripleA 1.9 opens plain HTTP whatever it is told.
        "port": 80 if secure else url.port or 80,
        "subject_length": PURPOSE_LENGTH,
    }
