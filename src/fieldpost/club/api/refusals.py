"""The one form in which the API says no, whatever the cause."""

import logging
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.core.signals import got_request_exception
from django.http import Http404, HttpRequest, HttpResponse
from ninja.errors import HttpError, ValidationError
from pydantic import Field

from fieldpost import refusal
from fieldpost.club import outages
from fieldpost.club.api.shapes import NO_NUL, Answer
from fieldpost.club.calculator.lanes import NotYet
from fieldpost.club.calculator.service import SECONDS_UNTIL_RETRY
from fieldpost.club.games import api as game_page
from fieldpost.club.games.api import Malformed
from fieldpost.club.guards import TooOften, refusal_fields

logger = logging.getLogger(__name__)

MOST_FAULTS = 5


class Refusal(Answer):
    """Why something was turned down."""

    kind: Annotated[str, Field(examples=["illegal"])]
    """`unreadable` if it was not understood, or else `illegal`."""
    rule: Annotated[str, Field(examples=["stale"])]
    """The rule that says no. A game's rules are found under these names on the rules' pages."""
    message: Annotated[str, Field(examples=["The game has moved on."])]
    """For people. Its wording may change."""
    line: int | None
    """The line of the orders that is to blame, from 1."""


class Refused(Answer):
    """The body of every answer whose status is not 200 or 201."""

    refusal: Refusal
    """The cause."""


class NotFound(refusal.Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("not-found", message)


class NoBoard(refusal.Refusal):
    """The game exists, but has not started or is of another kind."""

    def __init__(self, message: str) -> None:
        super().__init__("no-board", message)


class WrongMethod(refusal.Refusal):
    """Its route exists."""


class TooLarge(refusal.Unreadable):
    """A server refuses such a body before Django sees it."""


class Unavailable(refusal.Refusal):
    """The database is out of reach, or cannot be written to."""


class Fault(refusal.Refusal):
    """The club's own."""


MEANINGS = {
    202: "The odds are still being worked out. Ask again after `Retry-After` seconds.",
    400: "The request is malformed. The message names the field.",
    401: "The token is missing, unknown or revoked, or its member is barred.",
    403: "This member may not, or the token is read-only.",
    404: "There is no such thing.",
    409: "The game has moved on from the step or round that was named (`stale`), or it has not "
    "started or is of another kind (`no-board`).",
    413: "The body is too large.",
    422: "A rule of the game or of the club says no.",
    429: "Too many requests. Try again after `Retry-After` seconds.",
    500: "A fault of the club's. Orders and rolls can safely be sent again with the same key.",
    503: "The club cannot use its database. Try again after `Retry-After` seconds.",
}
_STATUSES: Mapping[type[refusal.Refusal], int] = {
    **game_page.STATUSES,
    NotYet: 202,
    NotFound: 404,
    WrongMethod: 405,
    NoBoard: 409,
    TooLarge: 413,
    TooOften: 429,
    Fault: 500,
    Unavailable: 503,
}


def as_json(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(
        msgspec.json.encode(body),
        status=status,
        content_type="application/json",
        headers={"Cache-Control": "no-store"},
    )


def refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    cause = _as_refusal(request, error)
    status = next((_STATUSES[kind] for kind in type(cause).__mro__ if kind in _STATUSES), 422)
    response = as_json({"refusal": refusal_fields(cause)}, status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    elif isinstance(cause, TooOften):
        response["Retry-After"] = cause.seconds
    elif status in (202, 503):
        response["Retry-After"] = (
            SECONDS_UNTIL_RETRY if status == 202 else outages.SECONDS_UNTIL_RETRY
        )
    return response


def _as_refusal(request: HttpRequest, error: BaseException) -> refusal.Refusal:
    match error:
        case refusal.Refusal():
            return error
        case ValidationError():
            return Malformed("request", " ".join(map(_fault, error.errors[:MOST_FAULTS])))
        case HttpError(__cause__=RequestDataTooBig()) | RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
            return TooLarge("limit", f"A request may hold at most {limit} KB.")
        case HttpError():
            return Malformed("request", f"The body is not JSON in UTF-8: {error.__cause__}.")
        case SuspiciousOperation():
            return Malformed("request", "The request has too many parts.")
        case Http404():
            return NotFound("There is no such thing.")
        case _ if isinstance(error, outages.OUTAGES):
            outages.note(error)
            return Unavailable("unavailable", "The club cannot use its database. Try again soon.")
    got_request_exception.send(None, request=request)
    logger.error("%s %r failed", request.method, request.path, exc_info=error)
    return Fault("fault", "The club has made a mistake, and logged it.")


def _fault(error: Mapping[str, Any]) -> str:
    """A place begins with where it was sent, and with the name of our own parameter for that."""
    source, *place = error["loc"]
    named = ".".join(str(part)[:40] for part in place if part not in ("sent", "asked"))
    words = error["msg"]
    if error.get("ctx", {}).get("pattern") == NO_NUL:
        words = "Text may not hold the character NUL"
    elif error["type"] == "model_type":
        words = "Input should be a JSON object"
    return f"`{named}` in the {source}: {words}." if named else f"The {source}: {words}."
