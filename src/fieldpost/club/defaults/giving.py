"""Giving a member's defaults in their games, as if they had typed them."""

import logging
from uuid import uuid4

from django.db.models import QuerySet

from fieldpost.club import transactions
from fieldpost.club.defaults.models import Defaults
from fieldpost.club.defaults.orders import lines_for
from fieldpost.club.games import play, results
from fieldpost.club.games.models import Game
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.referee.editions import rules_for
from fieldpost.refusal import Refusal

CLEAN_SLATE = "Cancel default instructions"


def at_the_start(game: Game, **_: object) -> None:
    """A game starts even if somebody's defaults cannot be given."""
    for defaults in Defaults.objects.filter(member__in=game.seats.values("member")):
        try:
            _give(defaults, game.number)
        except Exception:
            logging.getLogger(__name__).exception("%s were not given in %s.", defaults, game)


def running_games(member: Member) -> QuerySet[Game]:
    """Those in which the member now holds a seat."""
    refereed = Game.objects.filter(kind=Game.Kind.REFEREED, stage=Game.Stage.RUNNING)
    return refereed.filter(seats__member=member).distinct().order_by("number")


def apply_to_running_games(defaults: Defaults) -> dict[Game, Refusal | None]:
    """Each game has its own transaction: an order may answer a question, and so roll dice."""
    require_standing(defaults.member)
    outcomes: dict[Game, Refusal | None] = dict.fromkeys(running_games(defaults.member))
    for game in outcomes:
        try:
            _give(defaults, game.number)
        except Refusal as refusal:
            outcomes[game] = refusal
    return outcomes


@transactions.alone()
def _give(defaults: Defaults, number: int) -> None:
    game = results.locked(number)
    lines = [CLEAN_SLATE, *lines_for(defaults, rules_for(game.edition, tuple(game.options)))]
    play.submit(number, defaults.member, "\n".join(lines), step=game.step, key=uuid4().hex)
