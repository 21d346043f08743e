"""While the database is away or its disk is full, requests are told to come again."""

import logging
import sys
from time import monotonic

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.log import log_response
from django.views import defaults

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError)
SECONDS_UNTIL_RETRY = 5
SECONDS_BETWEEN_LINES = 10

_quiet_until = 0.0


def note(error: BaseException) -> None:
    """Every request meets it, and the log must not fill with it."""
    global _quiet_until
    if monotonic() >= _quiet_until:
        _quiet_until = monotonic() + SECONDS_BETWEEN_LINES
        logger.error("Requests are turned away, since the database fails: %s", error)


def server_error(request: HttpRequest) -> HttpResponse:
    """The board sends its orders again by itself on a 503, until they are answered."""
    if not isinstance(error := sys.exception(), OUTAGES):
        return defaults.server_error(request)
    note(error)
    headers = {"Retry-After": str(SECONDS_UNTIL_RETRY)}
    response = HttpResponse(render_to_string("503.html"), status=503, headers=headers)
    # Django logs a response once, and would add a traceback.
    log_response("Turned away: %s", request.path, response=response, request=request, level="debug")
    return response
