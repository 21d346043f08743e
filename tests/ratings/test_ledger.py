from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost.ratings import members_club_value, war_club_value
from fieldpost.ratings.ledger import Account, Match, Result, Terms, freeze, post, replay
from fieldpost.ratings.titles import TITLE_FLOORS

MEMBERS, WAR = Terms(members_club_value, TITLE_FLOORS), Terms(war_club_value)
PLAYERS = range(6)
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def ratings(books):
    return [account.rating for account in books.accounts.values()]


@pytest.mark.parametrize(
    ("winners", "expected"),
    [((0, 0), [1536, 1164]), ((1, 1), [1236, 1464]), ((1, 0), [1386, 1314])],
)
@pytest.mark.parametrize("bonus", [0, 3])
def test_1500_against_1200(winners, expected, bonus):
    results = [Result(2 + game, game, winner) for game, winner in enumerate(winners)]
    books = replay({0: 1500, 1: 1200}, [Match(1, 1, ([0], [1]), WAR, 2, bonus, results)])
    assert ratings(books) == [rating + bonus for rating in expected]


def test_ratings_are_those_of_when_the_match_began():
    slow = Match(1, 1, ([0], [1]), MEMBERS, 1, 0, [Result(9, 1, 0)])
    quick = Match(2, 2, ([0], [1]), MEMBERS, 1, 0, [Result(3, 2, 0)])
    later = Match(3, 4, ([0], [1]), MEMBERS, 1, 0, [Result(5, 3, 0)])
    books = replay({0: 1400, 1: 1400}, [later, slow, quick])
    assert [(p.game, p.points) for p in books.postings if p.won] == [(2, 15), (3, 13), (1, 15)]


def test_matches_of_one_date_follow_each_other():
    matches = [Match(n, 7, ([0], [1]), MEMBERS, 1, 0, [Result(7, n, 0)]) for n in (2, 1)]
    assert ratings(replay({0: 1400, 1: 1400}, matches)) == [1428, 1372]


def test_a_team_counts_as_its_mean_and_a_larger_one_splits_the_stake():
    pairs = Match(1, 1, ([0, 1], [2, 3]), MEMBERS, 1, 0, [Result(2, 1, 0)])
    books = replay({0: 1300, 1: 1500, 2: 1449, 3: 1449}, [pairs])
    assert ratings(books) == [1318, 1518, 1431, 1431]
    uneven = Match(1, 1, ([0], [1, 2]), MEMBERS, 1, 0, [Result(2, 1, 0)])
    assert ratings(replay(dict.fromkeys(range(3), 1400), [uneven])) == [1415, 1392, 1393]


@st.composite
def seasons(draw):
    """Opening ratings, and matches that overlap, some of them unfinished."""
    openings = {player: draw(st.integers(900, 1800)) for player in PLAYERS}
    count = draw(st.integers(1, 12))
    moments = draw(st.permutations(range(3 * count)))
    matches = []
    for number in range(count):
        began, *ends = sorted(moments[3 * number : 3 * number + 3])
        players = draw(st.lists(st.sampled_from(PLAYERS), min_size=2, max_size=5, unique=True))
        cut = draw(st.integers(1, len(players) - 1))
        terms, games, bonus = draw(st.sampled_from([(MEMBERS, 1, 0), (WAR, 2, 3)]))
        winners = draw(st.lists(st.integers(0, 1), max_size=games))
        results = [Result(ends[n], 2 * number + n, winner) for n, winner in enumerate(winners)]
        teams = players[:cut], players[cut:]
        matches.append(Match(number, began, teams, terms, games, bonus, results))
    return openings, matches


def lived(openings, matches):
    """The accounts of a club that enters each thing as it happens, knowing nothing later."""
    accounts = {player: Account(rating, rating) for player, rating in openings.items()}
    frozen, postings = {}, []
    for now in range(36):
        for match in matches:
            if match.began == now:
                frozen[match.number] = freeze(accounts, match.teams)
            known = [result for result in match.results if result.moment <= now]
            if known and known[-1].moment == now:
                so_far = match._replace(results=known)
                postings += post(accounts, so_far, frozen[match.number], known[-1])
    return accounts, postings


@seeded
@given(seasons())
def test_a_games_points_sum_to_zero(season):
    openings, matches = season
    books, sums = replay(openings, matches), Counter()
    for posting in books.postings:
        sums[posting.game] += posting.points
    assert sums == {result.game: 0 for match in matches for result in match.results}
    finished = [match for match in matches if len(match.results) == match.games]
    bonuses = sum(match.bonus * len(team) for match in finished for team in match.teams)
    assert sum(ratings(books)) == sum(openings.values()) + bonuses


@seeded
@given(seasons())
def test_a_replay_agrees_with_posting_as_it_happens(season):
    books = replay(*season)
    assert (books.accounts, books.postings) == lived(*season)


@seeded
@given(seasons(), st.sampled_from(PLAYERS))
def test_nulling_gives_the_club_in_which_the_games_were_never_played(season, cheat):
    openings, matches = season
    honest = [match for match in matches if cheat not in [*match.teams[0], *match.teams[1]]]
    nulled = [match if match in honest else match._replace(results=[]) for match in matches]
    books = replay(openings, nulled)
    assert (books.accounts, books.postings) == lived(openings, honest)
