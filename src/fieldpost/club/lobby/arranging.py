"""Games that a ladder or a tournament sets up between given players."""

from collections.abc import Sequence

from django.db import transaction

from fieldpost import catalogue
from fieldpost.club.games.models import Game, Player
from fieldpost.club.members.models import Member

Team = Sequence[Member]


@transaction.atomic
def arrange(
    teams: tuple[Team, Team],
    *,
    edition: str,
    options: Sequence[str],
    kind: Game.Kind,
    bid_for: str = "",
    occasion: str,
    occasion_link: str,
) -> Game:
    """Number a game. The first team plays the edition's first side, unless a side is bid for.

    It starts once every player has done their part on its page: a share in the dice, a bid.
    """
    catalogue.check_options(edition, options)
    sides = ("", "") if bid_for else tuple(catalogue.EDITIONS[edition].sides)
    game = Game.objects.create(
        edition=edition,
        options=list(options),
        kind=kind,
        bid_for=bid_for,
        occasion=occasion,
        occasion_link=occasion_link,
    )
    Player.objects.bulk_create(
        Player(game=game, member=member, team=team, side=sides[team])
        for team, members in enumerate(teams)
        for member in members
    )
    if kind == Game.Kind.REPORTED and not bid_for:
        game.stage = Game.Stage.RUNNING
        game.save()
    return game
