"""The board at an earlier position, and the routes that feed it. Anyone may look."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec import Struct
from msgspec.structs import replace

from fieldpost.club.chances.odds import forecasts_at
from fieldpost.club.games.api import NoSuchGame, game_route
from fieldpost.club.games.models import Game
from fieldpost.club.games.pages import find
from fieldpost.club.games.state import WINDOW, State
from fieldpost.club.history import fortunes
from fieldpost.club.history.positions import Past
from fieldpost.club.history.showing import state_at
from fieldpost.club.members.access import signed_in
from fieldpost.referee.past.outline import Outline, Stop
from fieldpost.referee.past.tables import bare_table

MOST_TOLD = 1000
"""Entries in one step."""


class Step(Struct):
    state: State
    """Its entries begin before the step, which may open in the middle of a battle."""
    missed: int
    """How many entries the position lags behind, because the rules have changed since."""


def with_board(number: int) -> Game:
    game = find(number)
    if not game.has_board:
        raise Http404
    return game


@require_safe
@never_cache
def page(request: HttpRequest, number: int, name: str = "now") -> HttpResponse:
    game, viewer = with_board(number), signed_in(request)
    past = Past(game)
    if not (stop := past.find(name, viewer)):
        context = {"game": game, "name": name, "turns": past.outline.turns[-10:]}
        return render(request, "history/unknown.html", context, status=404)
    plays = game.player(viewer) is not None
    return render(request, "history/board.html", {"game": game, "stop": stop, "plays": plays})


@require_safe
def charts(request: HttpRequest, number: int) -> HttpResponse:
    game = with_board(number)
    return render(request, "history/charts.html", {"game": game, "rows": fortunes.charts(game)})


@require_safe
@game_route
def outline(request: HttpRequest, game: Game) -> Outline:
    return Past(game).outline


def step_route(view: Callable[[HttpRequest, Past, Stop], Struct]) -> Callable[..., HttpResponse]:
    def at(name: str, request: HttpRequest, game: Game) -> Struct:
        past = Past(game)
        if not (stop := past.find(name, signed_in(request))):
            raise NoSuchGame("no-position", f"{game} has no such position. Reload the page.")
        return view(request, past, stop)

    def answer(request: HttpRequest, number: int, name: str) -> HttpResponse:
        return game_route(partial(at, name))(request, number)

    return require_safe(answer)


@step_route
def step(request: HttpRequest, past: Past, stop: Stop) -> Step:
    found = past.position(stop.entry)
    entries = past.entries(max(stop.after - WINDOW, stop.entry - MOST_TOLD, 0), stop.entry)
    table = bare_table(found.game, stop.entry)
    state = state_at(past.game, table, (), entries, stop.entry)
    # The page draws the arrows of the step, which are not those of the turn so far.
    return Step(replace(state, view=replace(state.view, arrows=[])), found.missed)


@step_route
def odds(request: HttpRequest, past: Past, stop: Stop) -> Struct:
    return forecasts_at(request, bare_table(past.position(stop.entry).game, stop.entry))
