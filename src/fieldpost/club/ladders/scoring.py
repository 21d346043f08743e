"""Results on their way to the ledger. However often one is announced, it is rated once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import ledger, standings
from fieldpost.club.ladders.letters import tell
from fieldpost.club.ladders.models import Entrant, Ladder, Match, RatedGame
from fieldpost.ratings.titles import RANKS, TITLES


@transactions.alongside()
def score(games: Sequence[Game], quietly: bool = False, **_: Any) -> None:
    by_ladder = defaultdict(list)
    for game, ladder in RatedGame.objects.filter(game__in=games).values_list("pk", "match__ladder"):
        by_ladder[ladder].append(game)
    for ladder in sorted(by_ladder):  # One order of locks, so that two callers cannot deadlock.
        _score_on(Ladder.locked(ladder), by_ladder[ladder], quietly)


def _score_on(ladder: Ladder, numbers: Sequence[int], quietly: bool) -> None:
    _note_stages(ladder, numbers)
    fresh, corrected = [], []
    for rated in RatedGame.objects.filter(pk__in=numbers).select_related("game"):
        winner = _winning_team(rated)
        if winner is not None and rated.moment is None:
            fresh.append((rated, winner))
        elif winner != rated.winner:
            rated.winner = winner
            corrected.append(rated)
    if corrected:
        _correct(ladder, corrected, quietly)
    for rated, winner in fresh:
        _post(ladder, rated, winner)


def _winning_team(rated: RatedGame) -> int | None:
    game = rated.game
    if not game.counts:
        return None
    winners = game.players.filter(side=game.winner).values("member")
    teams = rated.match.contenders.filter(entrant__member__in=winners)
    return teams.values_list("team", flat=True).first()


def _note_stages(ladder: Ladder, numbers: Sequence[int]) -> None:
    touched = RatedGame.objects.filter(pk__in=numbers).values("match")
    of_match = defaultdict(list)
    for rated in RatedGame.objects.filter(match__in=touched).select_related("game"):
        of_match[rated.match_id].append(rated.game)
    at_stage = defaultdict(list)
    for match, games in of_match.items():
        at_stage[_stage(games)].append(match)
    for stage, matches in at_stage.items():
        ladder.matches.filter(pk__in=matches).update(stage=stage)


def _stage(games: Sequence[Game]) -> Match.Stage:
    if all(game.nulled for game in games):
        return Match.Stage.NULLED
    if not all(game.is_over for game in games):
        return Match.Stage.RUNNING
    return Match.Stage.FINISHED if any(game.counts for game in games) else Match.Stage.VOID


def _post(ladder: Ladder, rated: RatedGame, winner: int) -> None:
    players = list(rated.match.contenders.values_list("entrant", flat=True))
    # Someone near the top may become General of the Club without having played.
    heirs = standings.listed(ladder).values_list("pk", flat=True)[: len(players)]
    watched = ladder.entrants.filter(pk__in=[*players, *heirs])
    titles = {row.entrant.pk: row.title for row in standings.rows_of(watched)}
    postings = {posting.entrant_id: posting for posting in ledger.post(ladder, rated, winner)}
    match = ladder.matches.get(pk=rated.match_id)
    order = RANKS if ladder.is_war_club else TITLES
    for row in standings.rows_of(watched):
        pk, member = row.entrant.pk, row.entrant.member
        if posting := postings.get(pk):
            tell([member], "result", match=match, game=rated.game, posting=posting, row=row)
        if order.index(row.title) > order.index(titles[pk]):
            tell([member], "promotion", ladder=ladder, row=row)


def _correct(ladder: Ladder, games: Sequence[RatedGame], quietly: bool) -> None:
    played = defaultdict(list)
    players = Entrant.objects.filter(contests__match__games__in=games)
    for pk, number in players.values_list("pk", "contests__match__games"):
        played[pk].append(number)
    concerned = ladder.entrants.filter(pk__in=played).select_related("member")
    before = dict(concerned.values_list("pk", "rating"))
    RatedGame.objects.bulk_update(games, ["winner"], batch_size=200)
    ledger.replay(ladder)
    for entrant in () if quietly else concerned:
        numbers = sorted(played[entrant.pk])
        tell([entrant.member], "revalued", entrant=entrant, games=numbers, was=before[entrant.pk])
