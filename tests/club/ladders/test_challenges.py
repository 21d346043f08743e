from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.ladders import challenges, matches
from fieldpost.club.ladders.models import Entrant
from fieldpost.club.ladders.offers import Offer
from fieldpost.club.members.models import Member, Standing
from tests.club.ladders.season import begin, enrol, games_of, ratings, refused, win
from tests.club.letters import letters_to, text_of


def slots(ladder, *members):
    return [ladder.entrants.get(member=member).slot_open for member in members]


def reopen(ladder, member, dice=Entrant.Dice.BOTH):
    challenges.set_profile(ladder, member, slot_open=True, dice=dice)


def test_a_challenge_closes_both_slots_and_tells_both_the_stakes(war):
    high, low, third = enrol(war, 1500, 1200, 1000)
    challenges.make(war, low, [high])
    assert slots(war, high, low, third) == [False, False, True]
    [to_high], [to_low] = letters_to(high.email), letters_to(low.email)
    assert all(figure in text_of(to_high) for figure in ("+39 if you win both", "111", "261"))
    assert all(figure in text_of(to_low) for figure in ("+267 if you win both", "+117", "33"))
    with refused("slot-closed"):
        challenges.make(war, third, [high])


def test_a_match_is_two_games_with_one_on_each_side(war):
    a, b = enrol(war, 1000, 1000)
    challenge = challenges.accept(challenges.make(war, a, [b], low_luck=True).pk, b)
    games = games_of(challenge.match)
    assert [game.player(a).side for game in games] == ["Axis", "Allies"]
    assert [game.options for game in games] == [["ladder", "low-luck"]] * 2
    assert {game.kind for game in games} == {Game.Kind.REFEREED}
    assert "you play the Axis" in text_of(letters_to(b.email, "has begun")[0])
    with refused("not-waiting"):
        challenges.accept(challenge.pk, b)


@pytest.mark.parametrize(("rating", "decider"), [(1001, 0), (1000, 1), (999, 1)])
@pytest.mark.parametrize("wishes", [(True, False), (False, True)])
def test_who_decides_on_technology(war, rating, decider, wishes):
    a, b = enrol(war, rating, 1000)
    challenge = challenges.make(war, a, [b], technology=wishes[0])
    match = challenges.accept(challenge.pk, b, technology=wishes[1]).match
    assert {"no-technology" not in game.options for game in games_of(match)} == {wishes[decider]}


def test_a_style_of_dice_must_be_shared(war):
    a, b = enrol(war, 1000, 1000)
    reopen(war, b, Entrant.Dice.LOW_LUCK)
    with refused("dice-style"):
        challenges.make(war, a, [b])
    reopen(war, a, Entrant.Dice.STANDARD)
    with refused("dice-style"):
        challenges.make(war, a, [b], low_luck=True)
    reopen(war, a)
    assert challenges.make(war, a, [b], low_luck=True).low_luck


def test_challenges_made_stay_within_two_of_those_accepted(war):
    keen, *others = enrol(war, *[1000] * 6)
    challenges.accept(challenges.make(war, keen, [others[0]]).pk, others[0])
    second = challenges.make(war, keen, [others[1]])
    with refused("challenge-limit"):
        challenges.make(war, keen, [others[2]])
    challenges.withdraw(second.pk, keen)
    challenges.make(war, keen, [others[2]])
    reopen(war, keen)
    received = challenges.make(war, others[3], [keen])
    with refused("challenge-limit"):
        challenges.make(war, keen, [others[4]])
    challenges.accept(received.pk, keen)
    assert challenges.make(war, keen, [others[4]]).stage == "waiting"


@pytest.mark.parametrize(
    ("top", "between", "binding"), [(1500, 5, True), (1501, 2, True), (1501, 3, False)]
)
def test_when_a_challenge_must_be_accepted(war, top, between, binding):
    high, low, *_ = enrol(war, top, 1000, *range(1100, 1100 + between))
    assert Offer(war, ([high], [low])).binding == binding
    challenge = challenges.make(war, low, [high])
    if binding:
        with refused("must-accept"):
            challenges.decline(challenge.pk, high)
    else:
        with refused("not-binding"):
            challenges.accept_for_silent(challenge.pk)
        challenges.decline(challenge.pk, high)
        assert letters_to(low.email, "is declined")
    assert slots(war, high, low) == [not binding] * 2


def test_a_slot_that_its_owner_closed_stays_closed(war):
    a, b = enrol(war, 1000, 1000)
    challenges.set_profile(war, a, slot_open=False, dice=Entrant.Dice.BOTH)
    challenges.withdraw(challenges.make(war, a, [b]).pk, a)
    assert slots(war, a, b) == [False, True]


def test_a_binding_challenge_is_accepted_for_a_silent_member(war):
    a, b = enrol(war, 1000, 1000)
    challenge = challenges.make(war, a, [b], technology=False)
    assert not challenges.overdue()
    with time_machine.travel(timezone.now() + timedelta(days=7, seconds=1)):
        assert list(challenges.overdue()) == [challenge]
        match = challenges.accept_for_silent(challenge.pk).match
        assert not challenges.overdue()
    assert games_of(match)[0].options == ["ladder"]
    assert "the club has accepted it" in text_of(letters_to(b.email, "has begun")[0])


def test_the_fourth_match_draws_a_warning_and_is_allowed(war):
    a, b = enrol(war, 1000, 1000)
    warnings = []
    for _ in range(3):
        begin(war, a, b)
        warnings.append(Offer(war, ([a], [b])).busy(a))
    assert warnings == [0, 0, 3]
    assert challenges.accept(challenges.make(war, a, [b]).pk, b).match


def test_the_members_club_has_no_slots_and_no_obligation(europe, war):
    a, *others = enrol(war, *[1000] * 4)
    made = [challenges.make(europe, a, [other]) for other in others]
    with refused("repeated"):
        challenges.make(europe, a, [others[0]])
    challenges.decline(made[0].pk, others[0])
    [game] = games_of(challenges.accept(made[1].pk, others[1]).match)
    assert game.bid_for == "Allies"
    assert {entrant.member: entrant.rating for entrant in europe.entrants.all()} == {
        a: 1400,
        others[1]: 1400,
    }


def test_the_first_to_accept_an_open_challenge_plays(europe, war):
    a, b, c = enrol(europe, 1400, 1400, 1400)
    challenge = challenges.make(europe, a)
    with refused("agreed"):
        challenges.accept(challenge.pk, a)
    assert challenges.accept(challenge.pk, b).match.teams == [[a], [b]]
    with refused("not-waiting"):
        challenges.accept(challenge.pk, c)
    with refused("teams"):
        challenges.make(war, a)


def test_every_player_of_a_team_game_must_agree(europe):
    a, b, c, d = enrol(europe, 1300, 1500, 1449, 1449)
    challenges.decline(challenges.make(europe, a, [c, d], partners=[b]).pk, b)
    challenge = challenges.make(europe, a, [c, d], partners=[b])
    assert [challenges.accept(challenge.pk, member).match for member in (c, d)] == [None, None]
    win(games_of(challenges.accept(challenge.pk, b).match)[0], a)
    assert ratings(europe, a, b, c, d) == [1318, 1518, 1431, 1431]


def test_who_cannot_be_named(europe, war):
    a, b, unclaimed, *crowd = enrol(europe, *[1400] * 7)
    unclaimed.last_login = None
    for opponents, rule in (([a], "teams"), (crowd, "teams"), ([unclaimed], "absent")):
        with refused(rule):
            challenges.make(europe, a, opponents)
    with refused("not-on-ladder"):
        challenges.make(war, a, [b])
    Member.objects.filter(pk=b.pk).update(standing=Standing.LEFT)
    with refused("standing"):
        challenges.make(europe, a, [b])
    with refused("standing"):
        challenges.make(europe, b, [a])


def test_only_those_named_may_answer(europe):
    a, b, stranger = enrol(europe, 1400, 1400, 1400)
    challenge = challenges.make(europe, a, [b])
    for answer in (challenges.accept, challenges.decline):
        with refused("not-challenged"):
            answer(challenge.pk, stranger)
    with refused("not-yours"):
        challenges.withdraw(challenge.pk, b)


def test_a_leavers_challenges_are_dropped(war, europe):
    leaver, b, c = enrol(war, 1000, 1000, 1000)
    challenges.make(war, b, [leaver])
    challenges.make(europe, leaver)
    kept = challenges.make(europe, b, [c])
    challenges.drop_those_of(leaver)
    assert list(challenges.waiting()) == [kept]
    assert slots(war, leaver, b) == [True, True]
    assert letters_to(b.email, "is dropped")


def test_stars_are_given_once_a_match(war):
    a, b, stranger = enrol(war, 1000, 1000, 1000)
    match = begin(war, a, b)
    for receiver, count in ((b, 0), (b, 6), (a, 5), (stranger, 5)):
        with refused("stars"):
            matches.give_stars(match.pk, a, receiver, count)
    with refused("not-a-player"):
        matches.give_stars(match.pk, stranger, b, 1)
    matches.give_stars(match.pk, a, b, 5)
    matches.give_stars(match.pk, b, a, 1)
    with refused("stars"):
        matches.give_stars(match.pk, a, b, 4)
    assert [stars.count for stars in match.stars.order_by("pk")] == [5, 1]
