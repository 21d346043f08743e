"""Who may do what. The code that makes a change checks, so that no way to it can forget."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from fieldpost.club.guards import TooOften
from fieldpost.club.members.models import Member, Role
from fieldpost.refusal import Refusal

View = Callable[..., HttpResponse]


class Forbidden(Refusal):
    """Not for this person. If nothing catches it, they get a 403 page that gives the reason."""


class MemberRequest(HttpRequest):
    """The request of a view that is behind `login_required`."""

    user: Member


def signed_in(request: HttpRequest) -> Member | None:
    return request.user if isinstance(request.user, Member) else None


def require_standing(member: Member) -> None:
    if not member.in_good_standing:
        raise Forbidden("standing", f"{member} is not an active member of the club.")


def require_voice(member: Member) -> None:
    """For anything that puts a member's own words before others."""
    require_standing(member)
    if member.muted_until and member.is_muted:
        until = member.muted_until.astimezone(member.zone)
        raise Forbidden("muted", f"You are muted until {until:%d %B %Y, %H:%M %Z}.")


def require_office(officer: Member, *roles: Role, parties: Collection[Member] = ()) -> None:
    """The officer must hold one of `roles`, and must not be among the matter's `parties`."""
    if officer.roles.isdisjoint(roles):
        titles = " or ".join(role.label for role in roles)
        raise Forbidden("office", f"This is for the club's {titles}.")
    if officer in parties:
        raise Forbidden("own-matter", "No officer decides a matter of their own.")


def member_action(view: View) -> View:
    """Someone who must sign in first is not sent back to it, since that would be a GET."""
    return require_POST(login_required(view, redirect_field_name=None))


def officers_only(*roles: Role) -> Callable[[View], View]:
    """For those who hold one of `roles`, or any office if none is named."""

    def guard(view: View) -> View:
        @login_required
        @wraps(view)
        def guarded(request: MemberRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            require_office(request.user, *(roles or Role))
            return view(request, *args, **kwargs)

        return guarded

    return guard


@contextmanager
def refusal_shown(request: HttpRequest) -> Iterator[None]:
    """Turn a refusal into a message on the next page."""
    try:
        yield
    except (Forbidden, TooOften):
        raise
    except Refusal as refusal:
        messages.error(request, refusal.message)
