import pytest

from fieldpost import catalogue
from fieldpost.club.correspondence.models import Correspondent
from fieldpost.club.games import teams
from fieldpost.club.games.models import Game
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member
from tests.club.games.looking import (
    awaited,
    complaint,
    is_called,
    letters_to,
    now,
    open_in_lobby,
    press,
)
from tests.club.openings import ATTACK, FIGHT


@pytest.fixture
def partner(new_member):
    return new_member("Stuka")


@pytest.fixture
def europe(arranged, german, partner, soviet):
    options = ["no-cash-advance"]
    return arranged([german, partner], [soviet], edition="europe", options=options, started=True)


@pytest.mark.costly
@pytest.mark.parametrize("edition", catalogue.EDITIONS)
def test_by_default_every_power_and_every_player_is_dealt(arranged, new_member, edition):
    crowd = [new_member(f"Recruit {number}") for number in range(7)]
    for size in range(1, 7):
        game = arranged(crowd[:size], crowd[size:], edition=edition, kind="reported")
        for side in game.sides():
            assert all(teams.division_of(game, side.team).values())
            loads = [len(part.powers) for part in side.parts]
            assert 1 <= min(loads) >= max(loads) - 1


def test_partners_who_share_a_power_take_its_turns_alternately(europe, german, partner, soviet):
    for on_duty, off_duty in [(german, partner), (partner, german), (german, partner)]:
        assert list(awaited(europe)) == [on_duty.member.nickname]
        assert Correspondent.objects.get(member=on_duty.member).called
        assert not is_called(off_duty)
        Letter.objects.all().delete()
        assert off_duty.state(europe)["view"]["prompt"] is None
        assert off_duty.send(europe, text="Done").json()["refusal"]["rule"] == "off-duty"
        on_duty.order(europe, "Done")
        for _ in ("USSR", "UK", "USA"):
            soviet.order(europe, "Done")
    assert [europe.moves.filter(member=p.member).count() for p in (german, partner)] == [2, 1]


def test_a_last_order_sent_again_is_still_recognised_off_duty(europe, german):
    sent = {"text": "Done", "key": "once", "step": europe.step}
    assert [german.send(europe, **sent).status_code for _ in range(2)] == [200, 200]
    assert europe.moves.count() == 1


def test_a_team_divides_both_sides_before_the_bid(arranged, german, partner, soviet):
    game = arranged([german, partner], [soviet], bid_for="Axis")
    mine, theirs = german.member.pk, partner.member.pk
    press(german, game, "join", bid=20, **{"power-USSR": theirs, "power-UK": mine})
    assert "USSR: Stuka" in letters_to(partner, "divided")[0]
    press(partner, game, "join")
    press(soviet, game, "join", bid=3)
    assert (german.state(game)["seats"], partner.state(game)["seats"]) == (["UK", "USA"], ["USSR"])


def test_powers_change_hands_in_play_and_the_clock_runs_on(europe, german, partner, soviet):
    since = awaited(europe)["Panzer"]
    nobody = {"initial-power-Germany": german.member.pk}
    assert "one or more" in complaint(press(partner, europe, "team", **nobody))
    enemy = {"power-Germany": soviet.member.pk}
    assert "valid choice" in complaint(press(partner, europe, "team", **enemy))
    press(german, europe, "team", **{"power-Germany": partner.member.pk})
    assert awaited(europe) == {"Stuka": since}
    assert is_called(partner)
    assert partner.order(europe, "Done")["seats"] == ["Germany"]


def test_a_team_concedes_only_together(europe, german, partner, soviet, onlooker):
    assert press(onlooker, europe, "concede").status_code == 403
    press(partner, europe, "concede")
    press(partner, europe, "concede")
    assert len(letters_to(german, "would concede")) == 1
    assert "would concede" not in soviet.get(f"/games/{europe.number}/about").text
    press(partner, europe, "play-on")
    press(german, europe, "concede")
    assert not now(europe).is_over
    press(partner, europe, "concede")
    assert (now(europe).winner, now(europe).ending) == ("Allies", "conceded")


def test_a_lone_resignation_is_refused_before_any_die(arranged, german, partner, soviet):
    game = arranged([german], [soviet, partner], started=True)
    refusal = soviet.send(game, text=f"{ATTACK}{FIGHT}\nUSSR resigns").json()["refusal"]
    assert (refusal["rule"], now(game).step) == ("team-resigns", game.step)
    Member.objects.filter(pk=partner.member.pk).update(standing="retired")
    assert soviet.order(game, "Resign")["winner"] == "Axis"


def test_a_team_game_is_opened_in_the_lobby(german, partner, soviet, onlooker):
    names = {"nickname": "Katyusha", "partners": "stuka", "their_partners": " Onlooker, "}
    for wrong, reason in [
        ({"partners": "Nobody"}, "No member is called Nobody"),
        ({"partners": "Katyusha"}, "named twice"),
        ({"opponent": "self"}, "no partners"),
        ({"opponent": "anyone"}, "invite an opponent"),
    ]:
        assert reason in complaint(open_in_lobby(german, **names | wrong))
    open_in_lobby(german, **names)
    game = Game.objects.get()
    for invited in (partner, soviet, onlooker):
        assert now(game).stage == "waiting"
        assert letters_to(invited, "invites you")
        press(invited, game, "join")
    assert german.state(game)["teams"] == {
        "Axis": ["Panzer", "Stuka"],
        "Allies": ["Katyusha", "Onlooker"],
    }
