from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost.club.tournaments.arithmetic import first_round, knockout_rounds, round_robin, table

FIELDS = range(2, 65)


def test_the_bracket_of_eight_and_of_five():
    assert first_round(8) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert first_round(5) == [(1, None), (4, 5), (2, None), (3, None)]


@pytest.mark.parametrize("players", FIELDS)
def test_a_bracket_seats_everyone_and_keeps_the_best_apart(players):
    pairs = first_round(players)
    assert sorted(seed for pair in pairs for seed in pair if seed) == [*range(1, players + 1)]
    byes = sorted(seed for seed, other in pairs if other is None)
    assert byes == [*range(1, 2 ** knockout_rounds(players) - players + 1)]
    left = [better for better, _ in pairs]
    while len(left) > 1:
        assert sorted(left) == [*range(1, len(left) + 1)]
        assert {a + b for a, b in zip(left[::2], left[1::2], strict=True)} == {len(left) + 1}
        left = list(map(min, left[::2], left[1::2]))


@pytest.mark.parametrize("players", FIELDS)
def test_all_meet_once_on_balanced_sides(players):
    rounds = round_robin(players)
    pairs = [pair for pairs in rounds for pair in pairs]
    assert sorted(tuple(sorted(p)) for p in pairs) == [*combinations(range(1, players + 1), 2)]
    assert len(rounds) == (players if players % 2 else players - 1)
    assert all(len({s for pair in one for s in pair}) == players // 2 * 2 for one in rounds)
    first, second = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    assert all(abs(first[seed] - second[seed]) <= 1 for seed in range(1, players + 1))
    assert set(rounds[-1][0]) == {1, 2}


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(2, 64), st.randoms(use_true_random=True))
def test_a_table_follows_the_points_whatever_the_order_of_results(players, random):
    wins = [tuple(random.sample(pair, 2)) for pairs in round_robin(players) for pair in pairs]
    scores = table(players, wins)
    won = Counter(winner for winner, _ in wins)
    assert [won[score.seed] for score in scores] == sorted(
        (won[seed] for seed in range(1, players + 1)), reverse=True
    )
    assert table(players, random.sample(wins, len(wins))) == scores


@pytest.mark.parametrize(
    ("wins", "gone", "order"),
    [
        ([(2, 1), (1, 3), (1, 4), (2, 4), (3, 2), (4, 3)], [], [2, 1, 4, 3]),  # Among the tied.
        ([(1, 4), (2, 3), (3, 5), (3, 4)], [], [3, 2, 1, 4, 5]),  # By those beaten.
        ([(3, 2), (2, 1), (1, 3)], [], [1, 2, 3]),  # By seed.
        ([(1, 2), (1, 3), (3, 2)], [1], [3, 2, 1]),
    ],
)
def test_tie_breaks(wins, gone, order):
    assert [score.seed for score in table(len(order), wins, gone)] == order
