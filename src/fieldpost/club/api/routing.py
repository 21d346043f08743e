"""How a function becomes a route: who may call it, what is sent, and what is said about it."""

import inspect
from collections.abc import Callable, Collection
from enum import Enum, auto
from functools import wraps
from typing import Any, TypeVar, cast

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer

from fieldpost.club.api import tokens
from fieldpost.club.api.models import Token
from fieldpost.club.api.refusals import as_json, refuse
from fieldpost.club.api.shapes import Answer
from fieldpost.club.games.api import SignedOut
from fieldpost.club.members.access import Forbidden, MemberRequest

View = TypeVar("View", bound=Callable[..., Answer])


class Access(Enum):
    PUBLIC = auto()
    MEMBER = auto()
    CHANGE = auto()


class TokenRequest(MemberRequest):
    """The request of a route that is not public."""

    auth: Token
    further_headers: dict[str, str]
    """For the answer, if the route sets any."""


class PersonalToken(HttpBearer):
    openapi_description = "A token from the page Tokens, under your Settings."

    def __init__(self, access: Access) -> None:
        super().__init__()
        self.access = access

    def __call__(self, request: HttpRequest) -> Token | AnonymousUser:
        # Whoever a cookie names is nobody here, which is why no route needs a CSRF token.
        request.user = AnonymousUser()
        header = request.META.get("HTTP_AUTHORIZATION")
        if header is None and self.access is Access.PUBLIC:
            return request.user
        scheme, _, secret = (header or "").partition(" ")
        if scheme.lower() != "bearer":
            raise SignedOut("token", "Send a personal token, as `Authorization: Bearer TOKEN`.")
        return self.authenticate(request, secret.strip())

    def authenticate(self, request: HttpRequest, token: str) -> Token:
        if not (found := tokens.use(token)):
            raise SignedOut("token", "This token is unknown or revoked, or its member is barred.")
        if found.read_only and self.access is Access.CHANGE:
            raise Forbidden("read-only", "This token is read-only. Make another to change things.")
        request.user = found.member
        return found


class StrictParser(Parser):
    """Unlike Python's own, it takes no NaN and no half of a surrogate pair."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return cast(dict[str, Any], msgspec.json.Decoder(float_hook=_number).decode(request.body))


def _number(text: str) -> float:
    """To JSON Schema, 7.0 is an integer."""
    return int(number) if (number := float(text)).is_integer() else number


api = NinjaAPI(title="Fieldpost", docs_url=None, openapi_url=None, parser=StrictParser())
for _kind in (Exception, HttpError, ValidationError, *api._exception_handlers):
    api.add_exception_handler(_kind, cast(Any, refuse))

answers: dict[str, type[Answer]] = {}
"""By operation. Ninja would build a validator for each at every start, and none is needed."""


class Routes:
    """Those under one heading of the reference.

    A function's name is its operation's id, and its docstring is published: a summary, then more.
    `refusals` are the statuses that do not follow from its method, its path and its access.
    """

    def __init__(self, heading: str) -> None:
        self.heading = heading

    def get(
        self, path: str, *refusals: int, access: Access = Access.PUBLIC
    ) -> Callable[[View], View]:
        return self._route("GET", path, refusals, access, 200)

    def post(
        self, path: str, *refusals: int, access: Access = Access.CHANGE, status: int = 200
    ) -> Callable[[View], View]:
        return self._route("POST", path, (*refusals, 403, 413, 422, 429), access, status)

    def _route(
        self, method: str, path: str, refusals: Collection[int], access: Access, status: int
    ) -> Callable[[View], View]:
        def add(view: View) -> View:
            @wraps(view)
            def answer(request: HttpRequest, **given: object) -> HttpResponse:
                response = as_json(view(request, **given), status)
                for name, value in getattr(request, "further_headers", {}).items():
                    response[name] = value
                return response

            signature = inspect.signature(view)
            answers[view.__name__] = signature.return_annotation
            statuses = {401, 500, 503, *refusals}
            statuses |= {400} if len(signature.parameters) > 1 else set()
            statuses |= {404} if "{" in path else set()
            extra: dict[str, Any] = {
                "responses": {n: {"$ref": f"#/components/responses/{n}"} for n in statuses}
            }
            if access is Access.PUBLIC:
                extra["security"] = [{}]
            summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
            api.api_operation(
                [method],
                path,
                auth=PersonalToken(access),
                response={status: None},
                operation_id=view.__name__,
                summary=summary.removesuffix("."),
                description=description or summary,
                tags=[self.heading],
                openapi_extra=extra,
            )(answer)
            return view

        return add
