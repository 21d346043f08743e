"""No form takes the characters that turn the text around them backwards, or steer a terminal."""

import re

from django.http import HttpRequest, HttpResponse

from fieldpost.club.guards import Handler

# NUL stays, for each form to refuse in its own words.
UNSEEN = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class PlainTextMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *_: object) -> None:
        # The others have read their form already, for its CSRF token.
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return
        sent = request.POST.copy()
        for name, values in request.POST.lists():
            if "password" not in name:
                sent.setlist(name, [UNSEEN.sub("", value) for value in values])
        request.POST = sent  # type: ignore[assignment]
