"""What stands between any request and the club's pages."""

from collections.abc import Callable
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from fieldpost.refusal import Refusal

Handler = Callable[[HttpRequest], HttpResponse]


_met: ContextVar[list["TooOften"]] = ContextVar("the limits that this request has met")


class TooOften(Refusal):
    """Over a rate limit. Its status is 429, with `Retry-After`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__("rate-limit", message)
        self.seconds = seconds
        _met.get([]).append(self)


class TooOftenMiddleware:
    """A view may show a `TooOften` as any refusal, beside what was typed. This sets the status."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        met: list[TooOften] = []
        token = _met.set(met)
        try:
            response = self.get_response(request)
        finally:
            _met.reset(token)
        if met and response.status_code // 100 in (2, 4):
            response.status_code, response["Retry-After"] = 429, met[-1].seconds
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return too_often(request, error) if isinstance(error, TooOften) else None


def too_often(request: HttpRequest, refusal: TooOften) -> HttpResponse:
    if request.content_type == "application/json":
        return JsonResponse({"refusal": refusal_fields(refusal)}, status=429)
    return render(request, "429.html", {"reason": refusal.message}, status=429)


def refusal_fields(refusal: Refusal) -> dict[str, str | int | None]:
    """A refusal as every JSON route gives it, under the name `refusal`."""
    return {name: getattr(refusal, name) for name in ("kind", "rule", "message", "line")}


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.content_type == "application/json":
        refusal = Refusal("csrf", f"This page is out of date: reload it. ({reason})")
        return JsonResponse({"refusal": refusal_fields(refusal)}, status=403)
    return render(request, "403_csrf.html", {"reason": reason}, status=403)
