"""Keeping the placings in step with the results."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from fieldpost.club.games.models import Game
from fieldpost.club.games.models.game import DRAW
from fieldpost.club.rankings.models import Placing, Ranking
from fieldpost.ratings.skill import Skill, after_game


def score(games: Sequence[Game], **_: object) -> None:
    rated = [game for game in games if game.is_simultaneous and game.sitting.rated]
    for edition in sorted({game.edition for game in rated}):
        ranking, _made = Ranking.objects.select_for_update().get_or_create(edition=edition)
        since = min(g.ended_at or g.opened_at for g in rated if g.edition == edition)
        _post_again(ranking, Game.objects.filter(edition=edition, ended_at__gte=since))


def _post_again(ranking: Ranking, later: QuerySet[Game]) -> None:
    """Usually that is one game, which has just ended."""
    stale = ranking.placings.filter(game__in=later)
    members = set(stale.values_list("member", flat=True))
    stale.delete()
    for member in members:
        if last := ranking.placings.filter(member=member).last():
            ranking.placings.filter(pk=last.pk).update(is_latest=True)
    counting = later.filter(stage=Game.Stage.FINISHED, nulled=False, sitting__rated=True)
    for game in counting.select_related("sitting").order_by("ended_at", "pk"):
        _post(ranking, game)


def _post(ranking: Ranking, game: Game) -> None:
    finishers = dict(_finishers(game))
    if len(finishers) < 2:
        return
    latest = ranking.placings.filter(member__in=finishers, is_latest=True)
    before = {placing.member_id: placing for placing in latest}
    latest.update(is_latest=False)
    skills = [before[member].skill if member in before else Skill() for member in finishers]
    places = [1 + sum(other < own for other in finishers.values()) for own in finishers.values()]
    for member, place, old, new in zip(
        finishers, places, skills, after_game(skills, places), strict=True
    ):
        games, wins = (before[member].games, before[member].wins) if member in before else (0, 0)
        ranking.placings.add(
            Placing(
                game=game,
                member_id=member,
                place=place,
                out_of=len(places),
                mu=new.mu,
                sigma=new.sigma,
                rating=new.rating,
                points=new.rating - old.rating,
                games=games + 1,
                wins=wins + (finishers[member] == 1 and game.winner != DRAW),
            ),
            bulk=False,
        )


def _finishers(game: Game) -> Iterator[tuple[int, int]]:
    """Those who began the game, with their seats' places. Whoever gave theirs up comes last."""
    sitting = game.sitting
    for desk in sitting.desks():
        if not desk.is_substitute:
            yield desk.player.member_id, sitting.places[desk.seat]
    for gone in game.departures.filter(was_substitute=False):
        yield gone.member_id, sitting.size + 1
