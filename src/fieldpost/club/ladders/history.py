"""Ratings and results from before the ladder was kept here."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count
from typing import Any

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games.models import Game, Player
from fieldpost.club.ladders import ledger
from fieldpost.club.ladders.models import Contender, Entrant, Ladder, Match, RatedGame, moment_of
from fieldpost.club.members.models import Member, Role
from fieldpost.ratings import ledger as arithmetic
from fieldpost.refusal import Refusal

KEEPERS = (Role.ADMINISTRATOR, Role.COMMANDER)
"""The officers who may bring an old ladder over."""
UNKNOWN_SIDES = ("first team", "second team")
BATCH = 500


@dataclass(frozen=True, slots=True)
class OldGame:
    ended_at: datetime
    winner: int
    """The match's team: 0 or 1."""
    winning_side: str
    """Empty if the old ladder did not record it."""


@dataclass(frozen=True, slots=True)
class OldMatch:
    """One with all the games that the ladder's matches have earns their bonus."""

    teams: tuple[Sequence[Member], Sequence[Member]]
    began_at: datetime
    games: Sequence[OldGame]
    moves_ratings: bool = True


@transactions.alone()
def enter(
    ladder: Ladder,
    openings: Mapping[Member, int],
    matches: Sequence[OldMatch],
    settled: Sequence[int] = (),
) -> None:
    """Set opening ratings, put old matches in the ledger by their dates, and replay it.

    The matches numbered in `settled` stop moving ratings. What shares a date keeps the order given.
    Nobody is mailed, and the caller checks permission.
    """
    ladder, now = Ladder.locked(ladder.pk), timezone.now()
    for match in matches:
        _check(ladder, match, now)
    players = {member.pk: None for match in matches for team in match.teams for member in team}
    entrants = _enrol(ladder, {member.pk: rating for member, rating in openings.items()}, players)
    for start in range(0, len(settled), BATCH):
        Match.objects.filter(pk__in=settled[start : start + BATCH]).update(moves_ratings=False)
    _add(ladder, entrants, matches)
    ladder.tick()  # So that no later result can come before these.
    ledger.replay(ladder)


def foresee(
    ladder: Ladder,
    openings: Mapping[Member, int],
    matches: Sequence[OldMatch],
    settled: Collection[int] = (),
) -> dict[int, arithmetic.Account]:
    """The accounts that `enter` would lead to, by the member's id. Nothing is written."""
    events, settled = [], set(settled)
    recorded = ledger.history(ladder)
    rows = list(ladder.entrants.values_list("pk", "member", "opening"))
    member_of = {pk: member for pk, member, _ in rows}
    for match in recorded:
        first, second = ([member_of[pk] for pk in team] for team in match.teams)
        event = match._replace(teams=(first, second))
        events.append(ledger.without_points(event) if match.number in settled else event)
    numbers = count(max((match.number for match in recorded), default=0) + 1)
    ratings, rules = {member: opening for _, member, opening in rows}, ladder.rules
    for old in matches:
        first, second = ([member.pk for member in team] for team in old.teams)
        for member in first + second:
            ratings.setdefault(member, rules["start"])
        results = [
            arithmetic.Result(moment_of(game.ended_at), number, game.winner)
            for number, game in enumerate(old.games)
        ]
        began, bonus = moment_of(old.began_at), _bonus(ladder, old)
        event = arithmetic.Match(
            next(numbers), began, (first, second), rules.terms, len(results), bonus, results
        )
        events.append(event if old.moves_ratings else ledger.without_points(event))
    ratings |= {member.pk: rating for member, rating in openings.items()}
    return arithmetic.replay(ratings, events).accounts


def _bonus(ladder: Ladder, match: OldMatch) -> int:
    rules = ladder.rules
    return rules.values.get("match_bonus", 0) if len(match.games) == rules.match_games else 0


def _check(ladder: Ladder, match: OldMatch, now: datetime) -> None:
    players = [member.pk for team in match.teams for member in team]
    if not all(match.teams) or len(set(players)) < len(players) or not match.games:
        raise Refusal("history", "A match needs a game, and two teams of different players.")
    for game in match.games:
        if not match.began_at <= game.ended_at <= now:
            raise Refusal("history", "A game ends after its match began, and not in the future.")
        if game.winning_side not in (*(sides := ladder.edition_info.sides), ""):
            raise Refusal("history", f"The winning side is {' or '.join(sides)}.")


def _enrol(ladder: Ladder, openings: Mapping[int, int], players: Iterable[int]) -> dict[int, int]:
    """Give the id of each member's entrant."""
    present = dict(ladder.entrants.values_list("member", "pk"))
    Entrant.objects.bulk_update(
        [Entrant(pk=present[m], opening=rating) for m, rating in openings.items() if m in present],
        ["opening"],
        batch_size=200,
    )
    ratings = dict.fromkeys(players, ladder.rules["start"]) | dict(openings)
    rows = [(m, rating, rating, rating) for m, rating in ratings.items() if m not in present]
    _insert(Entrant(ladder=ladder), ["member_id", "opening", "rating", "best"], rows)
    return dict(ladder.entrants.values_list("member", "pk"))


def _add(ladder: Ladder, entrants: Mapping[int, int], matches: Sequence[OldMatch]) -> None:
    numbers = _insert(
        Match(ladder=ladder, rules=ladder.rules, stage=Match.Stage.FINISHED),
        ["began", "bonus", "moves_ratings"],
        [(moment_of(old.began_at), _bonus(ladder, old), old.moves_ratings) for old in matches],
    )
    numbered = list(zip(numbers, matches, strict=True))
    contenders = [
        (number, entrants[member.pk], team)
        for number, old in numbered
        for team in (0, 1)
        for member in old.teams[team]
    ]
    _insert(Contender(), ["match_id", "entrant_id", "team"], contenders)
    _add_games(ladder, [(number, old, game) for number, old in numbered for game in old.games])


def _add_games(ladder: Ladder, games: Sequence[tuple[int, OldMatch, OldGame]]) -> None:
    first, second = ladder.edition_info.sides
    other = {first: second, second: first}
    stored = connection.ops.adapt_datetimefield_value
    link = Match(pk=0).get_absolute_url().replace("/0/", "/{}/")
    rows = []
    for number, match, game in games:
        began, ended = stored(match.began_at), stored(game.ended_at)
        winner = game.winning_side or UNKNOWN_SIDES[game.winner]
        occasion = f"{ladder} ladder, match {number}"
        rows.append((winner, occasion, link.format(number), began, began, ended, ended))
    like = Game(
        edition=ladder.edition,
        kind=Game.Kind.REPORTED,
        stage=Game.Stage.FINISHED,
        ending=Game.Ending.IMPORTED,
        has_begun=True,
    )
    times = ["opened_at", "started_at", "moved_at", "ended_at"]
    numbers = _insert(like, ["winner", "occasion", "occasion_link", *times], rows)
    rated, players = [], []
    for number, (match_number, match, game) in zip(numbers, games, strict=True):
        rated.append((number, match_number, moment_of(game.ended_at), game.winner))
        for team, members in enumerate(match.teams):
            side = UNKNOWN_SIDES[team]
            if game.winning_side:
                side = game.winning_side if team == game.winner else other[game.winning_side]
            players += [(number, member.pk, team, side) for member in members]
    _insert(RatedGame(), ["game_id", "match_id", "moment", "winner"], rated)
    _insert(Player(ready=True), ["game_id", "member_id", "team", "side"], players)


def _insert(like: Model, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[int]:
    """Add rows that are `like` this one but for `columns`, and give their ids in order.

    Others wait while this runs, and `bulk_create` spends far longer on a row than the database.
    """
    meta, quote = like._meta, connection.ops.quote_name
    same = {
        str(field.column): field.get_db_prep_save(getattr(like, field.attname), connection)
        for field in meta.concrete_fields
        if field.column not in columns and not field.primary_key
    }
    names = [*columns, *same]
    into = f"INSERT INTO {meta.db_table} ({', '.join(map(quote, names))})"
    one_row, rest = f"({', '.join(['%s'] * len(names))})", tuple(same.values())
    ids: list[int] = []
    with connection.cursor() as cursor:
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            cursor.execute(
                f"{into} VALUES {', '.join([one_row] * len(batch))} RETURNING {meta.pk.column}",
                list(chain.from_iterable((*row, *rest) for row in batch)),
            )
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids
