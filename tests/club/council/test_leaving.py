from datetime import timedelta

import pytest
from django.forms.models import model_to_dict
from django.utils import timezone

from fieldpost.club.council import inactivity, membership
from fieldpost.club.council.jobs import Queue
from fieldpost.club.council.models import Deed
from fieldpost.club.games import reported
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import challenges, matches
from fieldpost.club.ladders.models import Challenge
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.members.models import Member, Role
from fieldpost.club.tournaments.models import Pairing
from tests.club.council.deeds import fresh, impose, work
from tests.club.ladders.season import beat, begin, games_of, ratings, refused
from tests.club.letters import letters_to
from tests.club.tournaments.field import Cup


@pytest.fixture(params=["leaves", "is dismissed"])
def depart(request, moderator):
    if request.param == "leaves":
        return lambda one: one.post("/settings/leave/", {"confirmed": "on"})
    return lambda one: impose(moderator, Deed.DISMISS, one)


def test_a_begun_match_is_lost_and_another_vanishes(war, german, soviet, onlooker, depart):
    begun, idle = (begin(war, german.member, one.member) for one in (soviet, onlooker))
    reported.announce_move(games_of(begun)[0].number, soviet.member)
    page = german.get("/settings/leave/").text
    assert page.count(">Lost<") == page.count(">Dropped, with no result<") == 2
    depart(german)
    assert ratings(war, german.member, soviet.member, onlooker.member) == [853, 1153, 1000]
    assert [game.result for game in games_of(idle)] == ["Void", "Void"]


def test_unrated_games_invitations_and_challenges(new_game, europe, german, soviet, depart):
    begun, idle = new_game(), new_game()
    soviet.order(begun, "Purchases: 8 inf")
    invitation = seating.open_game(
        german.member,
        edition="revised",
        options=[],
        side="Axis",
        opponent=soviet.member,
        chain_end=seating.reserved_chain(german.member).end,
        words="",
    )
    challenges.make(europe, soviet.member, [german.member])
    depart(soviet)
    ended = [Game.objects.get(pk=game.pk).result for game in (begun, idle, invitation)]
    assert ended == ["Won by the Axis", "Void", "Called off"]
    assert Challenge.objects.get().stage == "dropped"


def test_partners_play_on_until_the_last_has_gone(war, german, soviet, onlooker, depart):
    match = matches.begin(war, ([soviet.member, onlooker.member], [german.member]))
    first, second = games_of(match)
    for one in (german, soviet, onlooker):
        arranging.report_in(first.number, one.member)
    for one in (german, onlooker):
        arranging.report_in(second.number, one.member)
    Game.objects.filter(pk=first.pk).update(has_begun=True)

    depart(soviet)
    for game in games_of(match):
        assert game.stage == "running"
        assert not game.seats.filter(member=soviet.member)
    awaited = first.players.exclude(waiting_since=None)
    assert [player.member for player in awaited] == [onlooker.member]
    assert len(letters_to(onlooker.member.email, "play on without Katyusha")) == 2
    depart(onlooker)
    assert [rated.winner for rated in match.games.all()] == [1, 1]


@pytest.mark.parametrize("deed", [Deed.DISMISS, Deed.BAN])
def test_a_tournament_goes_on_without_them(moderator, django_capture_on_commit_callbacks, deed):
    Cup(4)
    pairing = Pairing.objects.first()
    with django_capture_on_commit_callbacks(execute=True):
        impose(moderator, deed, pairing.first.member)
    pairing.refresh_from_db()
    assert pairing.winner == pairing.second


def test_leaving_takes_a_tick_and_can_be_undone(german):
    german.member.offices.create(role=Role.MODERATOR)
    assert "Tick the box" in german.post("/settings/leave/").text
    german.post("/settings/leave/", {"confirmed": "on"})
    assert "You have left the club." in german.get("/ladders/").text
    assert german.get("/settings/come-back").status_code == 405
    assert "Welcome back" in german.post("/settings/come-back", follow=True).text
    assert fresh(german).in_good_standing
    assert not fresh(german).roles


def test_the_last_administrator_stays(administrator):
    page = administrator.post("/settings/leave/", {"confirmed": "on"}).text
    assert "last administrator" in page
    assert fresh(administrator).in_good_standing


def test_the_dismissed_cannot_let_themselves_back_in(german, moderator):
    impose(moderator, Deed.DISMISS, german)
    with refused("standing"):
        membership.come_back(german.member)


def test_each_spell_of_inactivity_is_noticed_once(clock, german, moderator):
    def letters_after(**time):
        clock.shift(timedelta(**time))
        work()
        return len(letters_to(german.member.email, "not seen you"))

    assert letters_after(days=89, hours=23) == 0
    with refused("sanction"):
        impose(moderator, Deed.RETIRE, german)
    assert [letters_after(hours=1), letters_after(days=200)] == [1, 1]
    inactivity.notice(german.member.pk)  # As a second worker would.
    moderator.force_login(moderator.member)
    assert 'aria-label="Retire Panzer"' in moderator.get("/council/desk/").text

    fresh(german).note_activity()
    with refused("sanction"):
        impose(moderator, Deed.RETIRE, german)
    assert [letters_after(days=89), letters_after(days=1)] == [1, 2]


def test_an_announced_absence_is_not_inactivity(clock, german, soviet):
    german.member.absences.create(starts_at=timezone.now(), ends_at=timezone.now() + timedelta(95))
    clock.shift(timedelta(days=90))
    work()
    assert list(inactivity.noticed()) == [soviet.member]


def test_a_retired_member_comes_back_exactly_as_they_were(
    clock, war, german, soviet, administrator
):
    def snapshot():
        member = fresh(german)
        fields = model_to_dict(member, exclude=["active_at", "last_login"])
        running = list(matches.running(member))
        return fields, member.roles, list(member.entries.values()), running

    beat(war, german.member, soviet.member)
    begin(war, german.member, soviet.member)
    challenges.set_profile(war, german.member, slot_open=False, dice="low luck")
    german.member.offices.create(role=Role.DIRECTOR)
    before = snapshot()
    clock.shift(timedelta(days=90))
    work()
    impose(administrator, Deed.RETIRE, german)
    assert not war.entrants.listed().filter(member=german.member)
    assert not fresh(german).roles

    german.force_login(fresh(german))
    assert "Your account was retired" in german.get("/").text
    german.post("/settings/come-back")
    assert snapshot() == before


def test_a_row_that_fails_holds_up_no_other(clock, german, soviet, caplog):
    broken = {german.member.pk}

    def notice(pk):
        if pk in broken:
            raise RuntimeError("A fault in one row.")
        inactivity.notice(pk)

    job = Queue(inactivity.unnoticed, notice).work_off_some
    clock.shift(timedelta(days=90))
    assert [job(), job()] == [True, False]
    assert list(inactivity.noticed()) == [soviet.member]
    assert len(caplog.records) == 1
    broken.clear()
    clock.shift(timedelta(minutes=10))
    assert job()
    assert inactivity.noticed().count() == Member.objects.count()
