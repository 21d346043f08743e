"""What the views of the board and of games share."""

from uuid import UUID, uuid4

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from fieldpost.club.members.access import Forbidden
from fieldpost.refusal import Refusal

LONGEST_PATH = 200

form_page = require_http_methods(["GET", "HEAD", "POST"])


def key_of(given: object) -> UUID:
    """What came without a key cannot be known again, and is taken as new."""
    try:
        return UUID(str(given))
    except ValueError:
        return uuid4()


def number_of(given: object) -> int:
    text = str(given)
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadRequest("A message's number was expected.")
    return int(text)


def status_of(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    return 403 if isinstance(refusal, Forbidden) else 400


def next_of(request: HttpRequest) -> str:
    """The page of this club that a form was included in, if any."""
    path = request.POST.get("next", "")
    is_local = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_local and path.isprintable() and len(path) <= LONGEST_PATH else ""


def go_back(request: HttpRequest, anchor: str, otherwise: str) -> HttpResponse:
    path = next_of(request)
    return redirect(f"{path}#{anchor}" if path else otherwise)
