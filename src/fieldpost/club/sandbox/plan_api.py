"""The two routes by which the game page offers a plan, and plays it."""

from django.http import HttpRequest
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct
from msgspec.structs import replace

from fieldpost.club.games import api
from fieldpost.club.games.models import Game
from fieldpost.club.games.state import State, state_of
from fieldpost.club.members.access import signed_in
from fieldpost.club.sandbox import planning


class Due(Struct):
    step: int
    """Of the position that it was checked against."""
    plan: planning.Offer | None


class SentPlan(api.Sent):
    version: str


@require_safe
@api.game_route
def due(request: HttpRequest, game: Game) -> Due:
    return Due(game.step, planning.offer(game, signed_in(request)))


@require_POST
@api.game_route
def play(request: HttpRequest, game: Game) -> State:
    if not (member := signed_in(request)):
        raise api.SignedOut("signed-out", "Sign in to give orders.")
    sent, after = api.read_sent(request, SentPlan), api.entries_after(request)
    submission = planning.submit(game, member, sent.version, step=sent.step, key=sent.key)
    game.refresh_from_db()
    return replace(state_of(game, member, after), refusal=submission.refusal)
