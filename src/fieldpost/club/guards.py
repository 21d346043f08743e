"""What stands between any request and the club's pages."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from fieldpost.refusal import Refusal

# Styles may be inline, because the map colours its spaces that way. Scripts may not.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponse]


class TooOften(Refusal):
    """Over a rate limit. Its status is 429, with `Retry-After`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__("rate-limit", message)
        self.seconds = seconds


def content_security_policy(get_response: Handler) -> Handler:
    # As an inner middleware, and a synchronous one, this also makes Django run all the
    # others in one thread, and not hop to the event loop and back between each two.
    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return add_policy


def refusal_fields(refusal: Refusal) -> dict[str, str | int | None]:
    """A refusal as every JSON route gives it, under the name `refusal`."""
    return {name: getattr(refusal, name) for name in ("kind", "rule", "message", "line")}


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.content_type == "application/json":
        refusal = Refusal("csrf", f"This page is out of date: reload it. ({reason})")
        return JsonResponse({"refusal": refusal_fields(refusal)}, status=403)
    return render(request, "403_csrf.html", {"reason": reason}, status=403)
