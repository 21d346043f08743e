"""The one request that may be large. Its sender is checked before any of it is read."""

import re
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.db import connection
from django.http import HttpRequest
from django.http.cookie import parse_cookie

from fieldpost.club.ladders.history import KEEPERS
from fieldpost.club.members.models import Member

PATH = re.compile(r"/ladders/[\w-]+/import/")
MEGABYTES = 32
LIMIT = MEGABYTES * 1024 * 1024
TOO_LARGE = (
    f"The files may hold {MEGABYTES} MB together, and only a signed-in administrator or Commander "
    "of Games can send them. Go back, and sign in again or import them in parts."
)


def may_upload(cookies: str) -> bool:
    request = HttpRequest()
    key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    try:
        member = get_user(request)
        return isinstance(member, Member) and not member.roles.isdisjoint(KEEPERS)
    finally:
        connection.close()  # No request of Django's ends in this thread to do it.
