from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path, re_path
from django.views.decorators.csrf import csrf_exempt

from fieldpost.club.api import reference, token_views
from fieldpost.club.api.refusals import NotFound, WrongMethod, refuse
from fieldpost.club.api.routing import api

app_name = "api"

View = Callable[..., HttpResponseBase]


def _in_one_form(view: View) -> View:
    """Ninja and Django answer a wrong method in forms of their own."""

    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        response = view(request, **parts)
        if response.status_code != 405:
            return response
        allowed = response["Allow"]
        response = refuse(request, WrongMethod("method", f"This route takes only {allowed}."))
        response["Allow"] = allowed
        return response

    return answer


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponseBase:
    return refuse(request, NotFound("The API has no such route. They are listed at /api/."))


# Ninja names an address once for each of its methods, and keeps the root for itself.
_views = {str(one.pattern): one.callback for one in api.urls[0] if isinstance(one, URLPattern)}

urlpatterns = [
    path("settings/tokens/", token_views.own_tokens, name="tokens"),
    path("settings/tokens/<int:pk>/revoke", token_views.revoke, name="revoke"),
    path("api/", _in_one_form(reference.page), name="reference"),
    path("api/openapi.json", _in_one_form(reference.openapi), name="openapi"),
    *(path(f"api/{route}", _in_one_form(view)) for route, view in _views.items() if route),
    re_path(r"^api/[\s\S]", unknown),
]
