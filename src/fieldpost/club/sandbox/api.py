"""The game page's routes, for a sandbox. To anyone but its owner it does not exist."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from fieldpost.club.chances.odds import forecasts_at
from fieldpost.club.games import api
from fieldpost.club.games.models import KEY_LENGTH
from fieldpost.club.games.state import WINDOW, History, State
from fieldpost.club.guards import refusal_fields
from fieldpost.club.history.showing import numbered, state_at
from fieldpost.club.members.access import signed_in
from fieldpost.club.sandbox import trying
from fieldpost.club.sandbox.models import Sandbox


def sandbox_route(view: Callable[[HttpRequest, Sandbox], Struct]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, pk: int) -> HttpResponse:
        owner = signed_in(request)
        sandbox = owner.sandboxes.select_related("game").filter(pk=pk).first() if owner else None

        def body() -> Struct:
            if not sandbox:
                raise api.NoSuchGame("no-sandbox", "You have no such sandbox. Are you signed in?")
            return view(request, sandbox)

        return api.answered(body, sandbox.game if sandbox else None)

    return answer


@require_safe
@sandbox_route
def state(request: HttpRequest, sandbox: Sandbox) -> State:
    return _state(sandbox, api.entries_after(request))


@require_safe
@sandbox_route
def history(request: HttpRequest, sandbox: Sandbox) -> History:
    before = api.whole_number(request.GET.get("before", ""), "before")
    last = min(before - 1, sandbox.frame.last_entry)
    return History(numbered(trying.entries_in(sandbox, last - WINDOW, last), last))


@require_safe
@sandbox_route
def offers(request: HttpRequest, sandbox: Sandbox) -> Struct:
    table = sandbox.table_in(sandbox.frame)
    return table.offers(trying.seats_at(table), api.chosen_units(request))


@require_safe
@sandbox_route
def standing(request: HttpRequest, sandbox: Sandbox) -> Struct:
    """For the side that is not on the move, which is the one that could be attacked."""
    table = sandbox.table_in(sandbox.frame)
    defenders = [seat for seat in trying.seats_at(table) if table.game.is_enemy(seat)]
    return table.standing_choices(defenders, request.GET.get("space", ""))


@require_safe
@sandbox_route
def odds(request: HttpRequest, sandbox: Sandbox) -> Struct:
    return forecasts_at(request, sandbox.table_in(sandbox.frame))


@require_POST
@sandbox_route
def check(request: HttpRequest, sandbox: Sandbox) -> Struct:
    table, text = sandbox.table_in(sandbox.frame), api.read_sent(request, api.Draft).text
    return table.review(trying.seats_at(table), text, typed=True)


@require_POST
@sandbox_route
def orders(request: HttpRequest, sandbox: Sandbox) -> State:
    sent = api.read_sent(request, api.SentOrders)
    return _change(request, sandbox, sent, trying.orders(sent.text))


@require_POST
@sandbox_route
def undo(request: HttpRequest, sandbox: Sandbox) -> State:
    sent = api.read_sent(request, api.SentUndo)
    return _change(request, sandbox, sent, trying.undo(sent.number))


@require_POST
@sandbox_route
def back(request: HttpRequest, sandbox: Sandbox) -> State:
    return _change(request, sandbox, api.read_sent(request, api.Sent), trying.step_back)


@require_POST
@sandbox_route
def reset(request: HttpRequest, sandbox: Sandbox) -> State:
    return _change(request, sandbox, api.read_sent(request, api.Sent), trying.reset)


def _change(request: HttpRequest, sandbox: Sandbox, sent: api.Sent, how: trying.Change) -> State:
    if not 0 < len(sent.key) <= KEY_LENGTH or not sent.key.isprintable():
        raise api.Malformed("limit", f"A key is 1 to {KEY_LENGTH} printable characters.")
    after = api.entries_after(request)
    outcome = trying.change(sandbox, how, step=sent.step, key=sent.key)
    if not outcome:
        return _state(sandbox, after)
    refusal = refusal_fields(outcome.refusal) if outcome.refusal else None
    return replace(_state(sandbox, after), refusal=refusal, notes=to_builtins(list(outcome.notes)))


def _state(sandbox: Sandbox, after: int | None) -> State:
    frame = sandbox.frame
    table, last = sandbox.table_in(frame), frame.last_entry
    entries = trying.entries_in(sandbox, last - WINDOW if after is None else after, last)
    return state_at(sandbox.game, table, trying.seats_at(table), entries, last)
