"""Ratings and results from before the ladder was kept here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from fieldpost.club.games.models import Game, Player
from fieldpost.club.ladders import ledger
from fieldpost.club.ladders.models import Contender, Entrant, Ladder, Match, RatedGame, moment_of
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

BATCH = 2000


@dataclass(frozen=True)
class OldGame:
    ended_at: datetime
    winner: int
    """The match's team: 0 or 1."""
    winning_side: str


@dataclass(frozen=True)
class OldMatch:
    """One with all the games that the ladder's matches have earns their bonus."""

    teams: tuple[Sequence[Member], Sequence[Member]]
    began_at: datetime
    games: Sequence[OldGame]


@transaction.atomic
def enter(ladder: Ladder, openings: Mapping[Member, int], matches: Sequence[OldMatch]) -> None:
    """Set opening ratings, put old matches in the ledger by their dates, and replay it.

    What shares a date keeps the order given. Nobody is mailed, and the caller checks permission.
    """
    ladder = Ladder.locked(ladder.pk)
    for match in matches:
        _check(ladder, match)
    players = (member for match in matches for team in match.teams for member in team)
    _enrol(ladder, dict.fromkeys(players, ladder.rules["start"]) | dict(openings))
    entrants = dict(ladder.entrants.values_list("member", "pk"))
    Entrant.objects.bulk_update(
        [Entrant(pk=entrants[member.pk], opening=rating) for member, rating in openings.items()],
        ["opening"],
        batch_size=200,
    )
    for start in range(0, len(matches), BATCH):
        _add(ladder, entrants, matches[start : start + BATCH])
    ladder.tick()  # So that no later result can come before these.
    ledger.replay(ladder)


def _check(ladder: Ladder, match: OldMatch) -> None:
    players = [member for team in match.teams for member in team]
    if not all(match.teams) or len(set(players)) < len(players) or not match.games:
        raise Refusal("history", "A match needs a game, and two teams of different players.")
    for game in match.games:
        if not match.began_at <= game.ended_at <= timezone.now():
            raise Refusal("history", "A game ends after its match began, and not in the future.")
        if game.winning_side not in (sides := ladder.edition_info.sides):
            raise Refusal("history", f"The winning side is {' or '.join(sides)}.")


def _enrol(ladder: Ladder, ratings: Mapping[Member, int]) -> None:
    newcomers = (
        Entrant(ladder=ladder, member=member, opening=rating, rating=rating, best=rating)
        for member, rating in ratings.items()
    )
    Entrant.objects.bulk_create(newcomers, ignore_conflicts=True)


def _add(ladder: Ladder, entrants: Mapping[int, int], old_matches: Sequence[OldMatch]) -> None:
    rules = ladder.rules
    bonus = rules.values.get("match_bonus", 0)
    matches = Match.objects.bulk_create(
        Match(
            ladder=ladder,
            rules=rules,
            began=moment_of(old.began_at),
            bonus=bonus if len(old.games) == rules.match_games else 0,
            stage=Match.Stage.FINISHED,
        )
        for old in old_matches
    )
    contenders, games, rated, players = [], [], [], []
    for match, old in zip(matches, old_matches, strict=True):
        members = [(team, member.pk) for team in (0, 1) for member in old.teams[team]]
        contenders += [Contender(match=match, entrant_id=entrants[m], team=t) for t, m in members]
        for result in old.games:
            games.append(game := _game(match, result))
            moment = moment_of(result.ended_at)
            rated.append(RatedGame(game=game, match=match, moment=moment, winner=result.winner))
            [losing_side] = set(ladder.edition_info.sides) - {result.winning_side}
            side = {result.winner: result.winning_side, 1 - result.winner: losing_side}
            players += [
                Player(game=game, member_id=m, team=t, side=side[t], ready=True) for t, m in members
            ]
    Contender.objects.bulk_create(contenders)
    Game.objects.bulk_create(games)
    RatedGame.objects.bulk_create(rated)
    Player.objects.bulk_create(players)


def _game(match: Match, old: OldGame) -> Game:
    return Game(
        edition=match.ladder.edition,
        kind=Game.Kind.REPORTED,
        stage=Game.Stage.FINISHED,
        ending=Game.Ending.IMPORTED,
        winner=old.winning_side,
        occasion=f"{match.ladder} ladder, match {match.pk}",
        occasion_link=match.get_absolute_url(),
        has_begun=True,
        opened_at=match.began_at,
        started_at=match.began_at,
        moved_at=old.ended_at,
        ended_at=old.ended_at,
    )
