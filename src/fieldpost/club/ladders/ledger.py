"""The ledger in the database. The arithmetic is that of `fieldpost.ratings.ledger`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from django.db import connection
from django.db.models import Model

from fieldpost.club import transactions
from fieldpost.club.ladders.models import Contender, Entrant, Ladder, Match, Posting, RatedGame
from fieldpost.ratings import ledger

ACCOUNT = [field.name for field in fields(ledger.Account)]
POSTING = ["game_id", "entrant_id", "moment", "won", "points", "bonus", "rating"]
STRENGTHS = ["first_strength", "second_strength"]

_balances = attrgetter(*ACCOUNT)
_NO_POINTS = ledger.Terms(lambda _winner, _loser: 0)


def strengths(teams: Sequence[Sequence[Entrant]]) -> ledger.Strengths:
    accounts = _accounts(entrant for team in teams for entrant in team)
    return ledger.freeze(accounts, ([e.pk for e in teams[0]], [e.pk for e in teams[1]]))


def post(ladder: Ladder, rated: RatedGame, winner: int) -> list[Posting]:
    """Enter a game's first result at the end of a locked ladder's ledger."""
    result = ledger.Result(ladder.tick(), rated.pk, winner)
    rated.moment, rated.winner = result.moment, winner
    rated.save()
    match = ladder.matches.get(pk=rated.match_id)
    entrants = Entrant.objects.filter(contests__match=match).in_bulk()
    accounts = _accounts(entrants.values())
    [record] = history(ladder, pk=match.pk)
    postings = ledger.post(accounts, record, match.strengths, result)
    _update(Entrant, ACCOUNT, [(*_balances(a), pk) for pk, a in accounts.items()])
    return Posting.objects.bulk_create(
        Posting(**dict(zip(POSTING, posting, strict=True))) for posting in postings
    )


@transactions.alongside()
def replay(ladder: Ladder) -> int:
    """Work out every rating anew, and give the number of postings that changed."""
    ladder = Ladder.locked(ladder.pk)
    entrants = list(ladder.entrants.values_list("pk", "opening", *ACCOUNT))
    books = ledger.replay({row[0]: row[1] for row in entrants}, history(ladder))

    accounts = {(*_balances(account), pk) for pk, account in books.accounts.items()}
    _update(Entrant, ACCOUNT, accounts - {(*row[2:], row[0]) for row in entrants})
    frozen = ladder.matches.values_list("pk", *STRENGTHS).order_by("pk")
    revalued = [(*books.strengths[m[0]], m[0]) for m in frozen if books.strengths[m[0]] != m[1:]]
    _update(Match, STRENGTHS, revalued)
    return _rewrite(ladder, books.postings)


def ratings_without(ladder: Ladder, numbers: Collection[int]) -> dict[int, int]:
    """What each entrant's rating would be if these games were nulled. Nothing is written."""
    matches = history(ladder, without=numbers)
    books = ledger.replay(dict(ladder.entrants.values_list("pk", "opening")), matches)
    return {pk: account.rating for pk, account in books.accounts.items()}


def _accounts(entrants: Iterable[Entrant]) -> dict[int, ledger.Account]:
    return {entrant.pk: ledger.Account(*_balances(entrant)) for entrant in entrants}


def history(ladder: Ladder, without: Collection[int] = (), **which: Any) -> list[ledger.Match]:
    matches = ladder.matches.filter(**which)
    terms = {rules.pk: rules.terms for rules in ladder.versions.all()}
    teams: defaultdict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    contenders = Contender.objects.filter(match__in=matches)
    for match, team, entrant in contenders.values_list("match", "team", "entrant"):
        teams[match][team].append(entrant)
    games: defaultdict[int, int] = defaultdict(int)
    results = defaultdict(list)
    rated = RatedGame.objects.filter(match__in=matches).order_by()
    for match, moment, game, winner in rated.values_list("match", "moment", "game", "winner"):
        games[match] += 1
        if moment is not None and winner is not None and game not in without:
            results[match].append(ledger.Result(moment, game, winner))
    found = []
    for pk, began, rules, bonus, moves in matches.values_list(
        "pk", "began", "rules", "bonus", "moves_ratings"
    ):
        event = ledger.Match(pk, began, teams[pk], terms[rules], games[pk], bonus, results[pk])
        found.append(event if moves else without_points(event))
    return found


def without_points(match: ledger.Match) -> ledger.Match:
    """Its games are still won and lost."""
    return match._replace(terms=_NO_POINTS, bonus=0)


def _rewrite(ladder: Ladder, postings: Sequence[ledger.Posting]) -> int:
    rows = Posting.objects.filter(entrant__ladder=ladder).values_list("pk", *POSTING)
    stored = {row[1:3]: row for row in rows}
    added, changed = [], []
    for posting in postings:
        if (row := stored.pop(posting[:2], None)) is None:
            added.append(posting)
        elif row[1:] != posting:
            changed.append((*posting[2:], row[0]))
    table, places = Posting._meta.db_table, ", ".join(["%s"] * len(POSTING))
    _for_each(f"DELETE FROM {table} WHERE id = %s", [row[:1] for row in stored.values()])
    _for_each(f"INSERT INTO {table} ({', '.join(POSTING)}) VALUES ({places})", added)
    _update(Posting, POSTING[2:], changed)
    return len(stored) + len(added) + len(changed)


def _update(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row has the columns' values, and then its id."""
    assignments = ", ".join(f"{column} = %s" for column in columns)
    _for_each(f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", rows)


def _for_each(statement: str, rows: Iterable[Sequence[Any]]) -> None:
    # Django's bulk_update builds an expression for every value, which is far too slow for a replay.
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(rows))
