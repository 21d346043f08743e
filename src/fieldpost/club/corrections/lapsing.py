"""Agreement is to one position: nobody may see more dice first, and then say yes."""

from collections.abc import Sequence

from django.db.models import QuerySet

from fieldpost.club.corrections import letters
from fieldpost.club.corrections.models import PENDING, Case
from fieldpost.club.database import prepared
from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member


def moved(game: Game, member: Member, **_: object) -> None:
    for case in _overtaken(game.number, game.step):
        case.game, case.stage = game, Case.Stage.LAPSED
        case.save()
        letters.dropped(case, member)


def ended(games: Sequence[Game], **_: object) -> None:
    for case in Case.objects.filter(game__in=games, stage__in=PENDING):
        case.stage = Case.Stage.LAPSED
        case.save()
        letters.withdraw_question(case)


@prepared.query
def _overtaken(game: int, step: int) -> QuerySet[Case]:
    return Case.objects.filter(game=game, stage=Case.Stage.OPEN).exclude(step=step)
