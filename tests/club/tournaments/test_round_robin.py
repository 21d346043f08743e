from collections import Counter
from itertools import combinations

import pytest

from fieldpost.club.games.models import Player
from fieldpost.club.members.models import Standing
from fieldpost.club.tournaments import organising
from tests.club.tournaments.field import Cup

pytestmark = pytest.mark.django_db


def league(size, ladder="europe"):
    return Cup(size, ladder, format="round robin")


def points(cup):
    return {entry.seed: score.points for entry, score in cup.draw.table()}


def test_all_play_all_on_balanced_sides():
    cup = league(5, "revised")
    cup.play_out(max)
    assert all(len(cup.games(*pair)) == 1 for pair in combinations(range(1, 6), 2))
    assert set(Counter(Player.objects.values_list("member", "side")).values()) == {2}
    assert (cup.title, cup.places()) == (5, [5, 4, 3, 2, 1])


def test_a_slow_game_holds_up_only_its_own_players():
    cup = league(6)
    slow, *quick = cup.live()
    for pair in quick:
        cup.beat(*pair)
    playing = [seed for pair in cup.live() for seed in pair]
    assert slow in cup.live()
    assert len(playing) == len(set(playing)) > 2


def test_whoever_withdraws_keeps_their_results_but_has_no_place():
    cup = league(4)
    pair = next(pair for pair in cup.live() if 1 in pair)
    cup.beat(*pair)
    cup.withdraw(1)
    cup.play_out()
    assert points(cup)[1] == 1
    assert sum(points(cup).values()) == 6
    assert cup.places()[0] is None


def test_everyone_gets_a_cheats_point():
    cup = league(4)
    cup.play_out()
    cup.set_standing(Standing.BANNED, 1)
    assert (cup.title, points(cup)) == (2, {2: 3, 3: 2, 4: 1, 1: 0})


def test_a_correction_after_the_end_changes_the_places():
    cup = league(3)
    cup.play_out()
    cup.beat(2, 1)
    assert (cup.title, cup.places()) == (2, [2, 1, 3])


def test_a_pairing_that_awaits_a_ruling_holds_up_only_the_title():
    cup = league(3)
    [(one, other)] = cup.live()
    cup.stall(one, other)
    cup.play_out()
    assert (cup.all_games().count(), cup.tournament.stage) == (4, "running")
    organising.name_winner(cup.pk, cup.pairing(one, other).pk, cup.officer, cup[one], "Present.")
    cup.went_on()
    assert cup.title == 1
