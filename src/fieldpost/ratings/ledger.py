"""Ratings as the sum of what has happened: opening ratings, matches begun, results.

`freeze` and `post` are all the arithmetic. A club calls them as things happen, and `replay`
calls them for a whole history. Players, matches and games are numbers, and so are moments.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Teams = tuple[Sequence[int], Sequence[int]]
Strengths = tuple[float, float]
"""The mean rating of each team."""


@dataclass(slots=True)
class Account:
    rating: int
    best: int
    earned: int = 0
    """The most title floors that they have stood on after a game."""
    won: int = 0
    lost: int = 0
    since: int = 0
    """The moment of their latest result."""


class Terms(NamedTuple):
    value: Callable[[float, float], int]
    """A game's points, from the ratings of its winner and its loser."""
    title_floors: Sequence[int] = ()


class Result(NamedTuple):
    moment: int
    game: int
    winner: int
    """The team: 0 or 1."""


class Match(NamedTuple):
    number: int
    began: int
    teams: Teams
    terms: Terms
    games: int
    bonus: int
    """For every player, once every game has a result."""
    results: Sequence[Result]


class Posting(NamedTuple):
    """What one result did to one player."""

    game: int
    player: int
    moment: int
    won: bool
    points: int
    bonus: int
    rating: int
    """After the points and the bonus."""


class Books(NamedTuple):
    accounts: dict[int, Account]
    strengths: dict[int, Strengths]
    """By match, as they were when it began."""
    postings: list[Posting]


def freeze(accounts: Mapping[int, Account], teams: Teams) -> Strengths:
    first, second = teams
    return (
        sum([accounts[player].rating for player in first]) / len(first),
        sum([accounts[player].rating for player in second]) / len(second),
    )


def shares(value: int, players: int, opponents: int) -> list[int]:
    """What each player of a team wins or loses.

    Each has the game's whole value, unless theirs is the larger team: then they split what the
    smaller one has at stake, and the first named take the odd points.
    """
    each, odd = divmod(value * min(players, opponents), players)
    return [each + 1] * odd + [each] * (players - odd)


def post(
    accounts: Mapping[int, Account], match: Match, strengths: Strengths, result: Result
) -> list[Posting]:
    """Enter one of the match's results in its players' accounts."""
    moment, game, winner = result
    value = match.terms.value(strengths[winner], strengths[1 - winner])
    completes = len(match.results) == match.games and result == max(match.results)
    bonus = match.bonus if completes else 0
    postings = []
    for team, players in enumerate(match.teams):
        won = team == winner
        stakes = shares(value, len(players), len(match.teams[1 - team]))
        for player, stake in zip(players, stakes, strict=True):
            account, points = accounts[player], stake if won else -stake
            rating = account.rating = account.rating + points + bonus
            account.best = max(account.best, rating)
            account.earned = max(account.earned, bisect_right(match.terms.title_floors, rating))
            account.won += won
            account.lost += not won
            account.since = moment
            postings.append(Posting(game, player, moment, won, points, bonus, rating))
    return postings


def replay(openings: Mapping[int, int], matches: Iterable[Match]) -> Books:
    """The books that a history leads to. What shares a moment goes by the number of its match."""
    books = Books({player: Account(rating, rating) for player, rating in openings.items()}, {}, [])
    events: list[tuple[int, int, int, Match, Result | None]] = []
    for match in matches:
        events.append((match.began, match.number, -1, match, None))
        events += [(r.moment, match.number, r.game, match, r) for r in match.results]
    for _, number, _, match, result in sorted(events):
        if result is None:
            books.strengths[number] = freeze(books.accounts, match.teams)
        else:
            books.postings.extend(post(books.accounts, match, books.strengths[number], result))
    return books
