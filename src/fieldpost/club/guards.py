"""What stands between any request and the club's pages."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from fieldpost.refusal import Refusal

Handler = Callable[[HttpRequest], HttpResponse]


class TooOften(Refusal):
    """Over a rate limit. Its status is 429, with `Retry-After`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__("rate-limit", message)
        self.seconds = seconds


class TooOftenMiddleware:
    # As an inner middleware, and a synchronous one, this also makes Django run all the
    # others in one thread, and not hop to the event loop and back between each two.
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOften):
            return None
        if request.content_type == "application/json":
            return held(JsonResponse({"refusal": refusal_fields(error)}), error)
        return held(render(request, "429.html", {"reason": error.message}), error)


def held(response: HttpResponse, refusal: Refusal | None) -> HttpResponse:
    """Mark the answer that tells of `refusal`, if a rate limit is its cause."""
    if isinstance(refusal, TooOften):
        response.status_code = 429
        response["Retry-After"] = refusal.seconds
    return response


def refusal_fields(refusal: Refusal) -> dict[str, str | int | None]:
    """A refusal as every JSON route gives it, under the name `refusal`."""
    return {name: getattr(refusal, name) for name in ("kind", "rule", "message", "line")}


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.content_type == "application/json":
        refusal = Refusal("csrf", f"This page is out of date: reload it. ({reason})")
        return JsonResponse({"refusal": refusal_fields(refusal)}, status=403)
    return render(request, "403_csrf.html", {"reason": reason}, status=403)
