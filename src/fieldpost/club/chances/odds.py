"""`GET /games/N/odds`: the odds of each attack on the board. They are the same for everyone.

With `?moves=`, the odds of the space that those moves end in, as if they had been made at
`?step=`.
"""

from django.http import HttpRequest
from django.views.decorators.http import require_safe
from msgspec import Struct
from msgspec.structs import replace

from fieldpost.club.calculator import service
from fieldpost.club.calculator.addresses import address
from fieldpost.club.calculator.lanes import NotYet
from fieldpost.club.games.api import Malformed, game_route
from fieldpost.club.games.models import Game, Snapshot
from fieldpost.odds.attacks import Attack, attacks_in
from fieldpost.odds.forecasts import Forecast, Position, forecast
from fieldpost.odds.posing import pose
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.live.trial import after_moves

MOST_CHARACTERS = 2000


class Forecasts(Struct):
    step: int
    """Of the position that they are for."""
    attacks: list[Forecast]
    delay: str = ""
    """Why there are none yet. The page asks again."""


@require_safe
@game_route
def attacks(request: HttpRequest, game: Game) -> Forecasts:
    table = game.snapshots.get(chapter=Snapshot.LATEST).table
    if game.is_over or not isinstance(table, RefereedTable):
        return Forecasts(table.step, [])
    return forecasts_at(request, table)


def forecasts_at(request: HttpRequest, table: RefereedTable) -> Forecasts:
    position, space = table.game, None
    if moves := request.GET.get("moves"):
        if request.GET.get("step", str(table.step)) != str(table.step):
            return Forecasts(table.step, [])  # An order has overtaken the question.
        if len(moves) > MOST_CHARACTERS:
            raise Malformed("limit", f"`moves` takes at most {MOST_CHARACTERS:,} characters.")
        position = after_moves(position, moves)
        space = position.turn.legs[-1].route[-1]
    found = [attack for attack in attacks_in(position) if space in (None, attack.space)]
    if not found:
        return Forecasts(table.step, [])
    large = any(service.is_large([one.clash]) for one in found if isinstance(one, Attack))
    try:
        answers = service.ask(request, forecast, Position.of(position), space, large=large)
    except NotYet as delay:
        return Forecasts(table.step, [], delay.message)
    pairs = zip(found, answers, strict=True)
    return Forecasts(table.step, [replace(told, link=address(**pose(one))) for one, told in pairs])
