import pytest

from fieldpost.ratings import members_club_title, members_club_value, war_club_rank, war_club_value


@pytest.mark.parametrize(
    ("winner", "loser", "value"),
    [
        (1400, 1449, 18),
        (1449, 1400, 12),
        (1400, 1400, 15),
        (1400, 1414, 15),
        (1414, 1400, 15),
        (1415, 1400, 14),
        (1579, 1400, 4),
        (1580, 1400, 3),
        (1400, 1580, 27),
        (2400, 1400, 3),
        (1400, 2400, 27),
        (1400, 1414.5, 15),
        (3070 / 3, 3115 / 3, 16),
    ],
)
def test_a_game_in_the_members_club(winner, loser, value):
    assert members_club_value(winner, loser) == value
    assert type(members_club_value(winner, loser)) is int


def test_means_that_are_a_full_step_apart_count_as_that():
    assert {members_club_value(total / 3, (total + 45) / 3) for total in range(9000)} == {16}


@pytest.mark.parametrize(
    ("winner", "loser", "value"),
    [(1500, 1200, 18), (1200, 1500, 132), (1000, 1000, 75), (9000, 0, 0), (0, 9000, 150)],
)
def test_a_game_in_the_war_club(winner, loser, value):
    assert war_club_value(winner, loser) == value
    assert type(war_club_value(winner, loser)) is int


def test_a_ladder_has_its_own_numbers():
    assert members_club_value(1400, 1449, base=20, divisor=10) == 24
    assert members_club_value(1400, 1449, most=16) == 16
    assert members_club_value(1449, 1400, least=14) == 14
    assert war_club_value(1000, 1100, base=50, swing=20, scale=100) == 65


@pytest.mark.parametrize(
    ("floor", "below", "title"),
    [
        (1415, "Private", "Corporal"),
        (1430, "Corporal", "Sergeant"),
        (1450, "Sergeant", "Lieutenant"),
        (1475, "Lieutenant", "Captain"),
        (1500, "Captain", "Major"),
        (1530, "Major", "Lieutenant Colonel"),
        (1560, "Lieutenant Colonel", "Colonel"),
        (1620, "Colonel", "General"),
        (1680, "General", "General of the Club"),
    ],
)
def test_where_titles_begin(floor, below, title):
    assert members_club_title(floor - 1, floor - 1, leader=True) == below
    assert members_club_title(floor, floor, leader=True) == title


@pytest.mark.parametrize(
    ("rating", "best", "title"),
    [
        (1300, 1500, "Major"),
        (1300, 1700, "Lieutenant Colonel"),
        (1559, 1560, "Lieutenant Colonel"),
        (1600, 1700, "Colonel"),
        (1700, 1700, "General"),
    ],
)
def test_what_is_kept_of_a_title(rating, best, title):
    assert members_club_title(rating, best) == title


def test_where_ranks_end():
    ranks = ["Private", "Corporal", "Sergeant", "Lieutenant", "Captain", "Major", "Colonel"]
    ranks += ["General", "Field Marshal"]
    assert [war_club_rank(rating) for rating in range(250, 2001, 250)] == ranks[:-1]
    assert [war_club_rank(rating + 1) for rating in range(250, 2001, 250)] == ranks[1:]
    assert war_club_rank(-40) == "Private"
