from datetime import timedelta
from random import Random

import pytest
import time_machine
from django.utils import timezone

from fieldpost.club.clocks import forfeits
from fieldpost.club.clocks.models import Claim
from fieldpost.club.games import reported, rulings
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import administration
from fieldpost.club.ladders.models import Ladder, RatedGame
from fieldpost.club.lobby import arranging
from fieldpost.club.members.models import Member, Role, Standing
from fieldpost.club.tournaments import advancing, organising
from tests.club.ladders.season import ratings, refused, win
from tests.club.tournaments.field import Cup

pytestmark = pytest.mark.django_db


def rule(cup, winner, loser):
    pairing = cup.pairing(winner, loser)
    organising.name_winner(cup.pk, pairing.pk, cup.officer, cup[winner], "On the merits.")
    cup.went_on()


def test_it_runs_from_byes_to_a_title():
    cup = Cup(5, name="Winter Cup")
    assert cup.live() == [(2, 3), (4, 5)]
    assert {game.bid_for for game in cup.all_games()} == {"Allies"}
    cup.beat(5, 4)
    assert cup.live() == [(1, 5), (2, 3)]
    cup.play_out()
    assert (cup.title, cup.places()) == (1, [1, 2, 3, 5, 3])
    assert cup.all_games().last().occasion == "Winter Cup, final"
    assert cup.subjects(cup[4], "Winter Cup") == [
        "Winter Cup has started",
        "You are out of Winter Cup",
        f"{cup[1]} has won Winter Cup",
    ]
    assert cup.subjects(cup[1], "won Winter") == ["You have won Winter Cup"]
    assert ratings(cup.ladder, cup[1]) == [1630]


def test_a_result_moves_it_on_as_soon_as_it_is_committed(django_capture_on_commit_callbacks):
    cup = Cup(3)
    with django_capture_on_commit_callbacks(execute=True):
        win(cup.games(2, 3)[0], cup[3])
    assert cup.live() == [(1, 3)]


@pytest.mark.parametrize(("rated", "games"), [(True, "2"), (True, "1"), (False, "2")])
def test_a_war_club_plays_both_sides_and_then_a_decider(rated, games):
    administration.change_setting(Ladder.objects.get(slug="revised"), "games", games, reason="")
    cup = Cup(2, "revised", rated=rated)
    assert {game.player(cup[1]).side for game in cup.all_games()} == {"Axis", "Allies"}
    cup.beat(1, 2)
    assert cup.live() == [(1, 2)]
    cup.beat(2, 1)
    assert cup.all_games().last().occasion.endswith("final, deciding game")
    cup.beat(2, 1)
    assert cup.title == 2
    assert RatedGame.objects.count() == (3 if rated else 0)
    assert {tuple(game.options) for game in cup.all_games()} == {("ladder",)}


def test_a_correction_that_ends_a_split_stops_the_decider():
    cup = Cup(2, "revised")
    cup.beat(1, 2)
    cup.beat(2, 1)
    win(cup.games(1, 2)[1], cup[1])
    cup.went_on()
    assert (cup.title, cup.live()) == (1, [])


def test_a_void_game_is_replayed_once_and_then_an_officer_decides():
    cup = Cup(3)
    cup.void(2, 3)
    assert cup.games(2, 3)[1].occasion.endswith("(replay)")
    with refused("ruling"):
        rule(cup, 3, 2)
    cup.void(2, 3)
    assert cup.live() == []
    organising.order_replay(cup.pk, cup.pairing(2, 3).pk, cup.officer, "Once more.")
    assert (cup.live(), cup.pairing(2, 3).matter) == ([(2, 3)], "")
    cup.void(2, 3)
    assert len(cup.subjects(cup.officer, "waits for a ruling")) == 2
    rule(cup, 3, 2)
    assert cup.live() == [(1, 3)]
    assert len(cup.subjects(cup[2], "A ruling in")) == 2


def test_a_replay_keeps_its_sides():
    cup = Cup(2, "revised")
    cup.void(1, 2)
    _, void, replay = cup.games(1, 2)
    assert replay.player(cup[1]).side == void.player(cup[1]).side


def test_a_forfeit_before_the_first_die_is_a_walkover_and_costs_no_points():
    cup = Cup(3)
    number = cup.games(2, 3)[0].number
    arranging.report_in(number, cup[3], bid=9)
    with time_machine.travel(timezone.now() + timedelta(days=6)):
        claim = forfeits.claim(number, cup[3])
    with time_machine.travel(timezone.now() + timedelta(days=9)):
        forfeits.decide(claim.pk, cup.officer, Claim.Stage.VOID, "Never came.")
        cup.went_on()
    assert cup.live() == [(1, 3)]
    assert ratings(cup.ladder, cup[2], cup[3]) == [1595, 1590]


def test_an_entrant_rules_on_no_game_dispute_or_claim_of_a_rival():
    cup = Cup(4)
    cup[1].offices.create(role=Role.COMMANDER)
    entrant, [game] = Member.objects.get(pk=cup[1].pk), cup.games(2, 3)
    arranging.report_in(game.number, cup[3], bid=9)
    with time_machine.travel(timezone.now() + timedelta(days=6)):
        claim = forfeits.claim(game.number, cup[3])
        assert [len(forfeits.open_claims(one)) for one in (cup.officer, entrant)] == [1, 0]
        with refused("own-matter"):
            forfeits.decide(claim.pk, entrant, Claim.Stage.DISMISSED, "Suits me.")
        arranging.report_in(game.number, cup[2], bid=12)
        reported.report_win(game.number, cup[2])
        before = cup.subjects(entrant)
        reported.dispute(game.number, cup[3], "It is not over.")
    assert cup.subjects(entrant) == before
    assert [len(reported.open_disputes(one)) for one in (cup.officer, entrant)] == [1, 0]
    with refused("own-matter"):
        rulings.void(game.number, entrant, "Suits me.")


def test_a_ruling_is_for_an_officer_who_is_not_an_entrant():
    cup = Cup(3)
    cup[1].offices.create(role=Role.COMMANDER)
    cup.stall(2, 3)
    assert cup.live() == []
    told = [bool(cup.subjects(member, "waits for a ruling")) for member in (cup.officer, cup[1])]
    assert told == [True, False]
    entrant = Member.objects.get(pk=cup[1].pk)
    with refused("own-matter"):
        organising.name_winner(cup.pk, cup.pairing(2, 3).pk, entrant, cup[3], "The weaker.")


def test_a_correction_redraws_a_pairing_that_has_not_begun():
    cup = Cup(3)
    cup.beat(2, 3)
    cup.beat(3, 2)
    assert cup.live() == [(1, 3)]
    assert len(cup.subjects(cup[3], "You are back in")) == 1
    assert len(cup.subjects(cup[2], "You are out")) == 1


@pytest.mark.parametrize(("named", "final"), [(2, (1, 2)), (3, (1, 3))])
def test_after_play_has_begun_only_a_ruling_redraws(named, final):
    cup = Cup(3)
    cup.beat(2, 3)
    cup.begin_play(1, 2)
    cup.beat(3, 2)
    assert (cup.live(), cup.pairing(2, 3).matter) == ([(1, 2)], "corrected")
    rule(cup, named, 5 - named)
    assert (cup.live(), cup.pairing(2, 3).matter) == ([final], "")


def test_corrections_after_the_end():
    cup = Cup(5)
    cup.play_out()
    cup.beat(2, 1)
    assert (cup.title, cup.places()[:2]) == (2, [2, 1])
    assert len(cup.subjects(cup[5], "Corrected: ")) == 1
    cup.beat(5, 4)
    assert cup.title == 2
    rule(cup, 5, 4)
    assert (cup.tournament.stage, cup.live(), cup.places()) == ("running", [(1, 5)], [None] * 5)
    cup.play_out(max)
    assert cup.title == 5


def test_an_open_dispute_holds_back_the_next_game_and_the_title():
    cup = Cup(4, "revised")
    cup.beat(1, 4)
    number = cup.games(1, 4)[1].number
    reported.report_win(number, cup[1])
    reported.dispute(number, cup[4], "Moscow stood.")
    cup.beat(2, 3)
    cup.beat(2, 3)
    assert cup.live() == []
    rulings.uphold(number, cup.officer, "It fell.")
    cup.went_on()
    cup.beat(1, 2)
    reported.report_win(number := cup.games(1, 2)[1].number, cup[1])
    cup.went_on()
    reported.dispute(number, cup[2], "So did Berlin.")
    cup.went_on()
    assert (cup.tournament.stage, cup.places()) == ("running", [None] * 4)
    rulings.uphold(number, cup.officer, "It fell too.")
    cup.went_on()
    assert cup.title == 1
    assert len(cup.subjects(cup[1], "You have won Cup")) == 1


@pytest.mark.parametrize(("begun", "rating"), [(True, 1576), (False, 1590)])
def test_withdrawing_loses_a_game_only_if_it_has_begun(begun, rating):
    cup = Cup(3)
    if begun:
        cup.begin_play(2, 3)
    cup.withdraw(3)
    assert cup.live() == [(1, 2)]
    assert ratings(cup.ladder, cup[3]) == [rating - begun]
    with refused("not-playing"):
        cup.withdraw(3)


@pytest.mark.parametrize("standing", [Standing.LEFT, Standing.RETIRED, Standing.DISMISSED])
def test_someone_who_goes_while_waiting_gives_a_walkover_even_if_they_return(standing):
    cup = Cup(3)
    cup.set_standing(standing, 1)
    cup.set_standing(Standing.ACTIVE, 1)
    cup.beat(3, 2)
    assert (cup.title, cup.places()) == (3, [None, 3, 1])


def test_when_both_are_gone_nobody_goes_through():
    cup = Cup(4)
    cup.set_standing(Standing.LEFT, 1, 4)
    assert cup.live() == [(2, 3)]
    cup.beat(3, 2)
    cup.set_standing(Standing.LEFT, 3)
    assert cup.title == 3

    deserted = Cup(2)
    deserted.set_standing(Standing.LEFT, 1, 2)
    assert (deserted.title, deserted.live()) == (None, [])


@pytest.mark.parametrize(("begun", "live"), [(False, [(2, 4)]), (True, [])])
def test_a_cheats_last_victim_goes_through(begun, live):
    cup = Cup(4)
    cup.beat(1, 4)
    cup.beat(2, 3)
    if begun:
        cup.begin_play(1, 2)
    cup.set_standing(Standing.BANNED, 1)
    assert cup.live() == live
    cup.play_out()
    assert cup.title == 2


def test_a_cheat_loses_the_title_until_the_ban_is_lifted():
    cup = Cup(4)
    cup.play_out()
    cup.set_standing(Standing.BANNED, 1)
    assert (cup.title, cup.places()) == (2, [None, 1, 3, 3])
    Game.objects.update(nulled=False)
    cup.set_standing(Standing.ACTIVE, 1)
    assert (cup.title, cup.places()) == (1, [1, 2, 3, 3])


def test_on_a_closed_ladder_it_goes_on_unrated():
    cup = Cup(3)
    Ladder.objects.update(closed=True)
    cup.play_out()
    assert cup.title == 1
    assert [hasattr(game, "rated") for game in cup.all_games()] == [True, False]


@pytest.mark.costly
@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_it_can_be_finished(seed):
    random = Random(seed)
    form = ("knockout", "round robin")[seed % 3 == 0]
    cup = Cup(
        random.randint(3, 5 if seed % 3 == 0 else 9),
        random.choice(["europe", "revised"]),
        format=form,
    )
    for _ in range(14):
        befall(cup, random)
        state = list(cup.tournament.pairings.values()), cup.all_games().count()
        advancing.advance(cup.tournament)
        assert (list(cup.tournament.pairings.values()), cup.all_games().count()) == state
        assert all(cup[seed].in_good_standing for pair in cup.live() for seed in pair)
    while cup.tournament.stage != "finished":
        cup.play_out()
        if stalled := [p for p in cup.draw.pairings if p.matter == "void"]:
            rule(cup, stalled[0].first.seed, stalled[0].second.seed)
        else:
            assert cup.tournament.stage == "finished"
    assert cup.title is None or cup[cup.title].standing != Standing.BANNED
    assert cup.live() == []


def befall(cup, random):
    games = [game for game in cup.all_games() if not game.nulled and game.stage != "called off"]
    if not games:
        return
    game = random.choice(games)
    one, other = random.sample([cup.members.index(member) + 1 for member in game.members()], 2)
    match random.randrange(10):
        case 0:
            cup.set_standing(random.choice([Standing.LEFT, Standing.BANNED]), one)
        case 1 if cup.draw.is_still_in(cup.draw.entries[one - 1]):
            cup.withdraw(one)
        case 2 | 3:
            cup.void(one, other)
        case 4:
            cup.begin_play(one, other)
        case _:
            win(game, cup[one])
            cup.went_on()
