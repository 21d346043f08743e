"""Agreement is to one position: nobody may see more dice first, and then say yes."""

from collections.abc import Sequence

from fieldpost.club.corrections import letters
from fieldpost.club.corrections.models import PENDING, Case
from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member


def moved(game: Game, member: Member, **_: object) -> None:
    for case in game.corrections.filter(stage=Case.Stage.OPEN).exclude(step=game.step):
        case.stage = Case.Stage.LAPSED
        case.save()
        letters.dropped(case, member)


def ended(games: Sequence[Game], **_: object) -> None:
    for case in Case.objects.filter(game__in=games, stage__in=PENDING):
        case.stage = Case.Stage.LAPSED
        case.save()
        letters.withdraw_question(case)
