import pytest

from fieldpost.club.council import bans, membership
from fieldpost.club.council.models import Deed
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import challenges, ledger
from fieldpost.club.ladders.models import Challenge, Entrant
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member, Role
from fieldpost.club.members.signals import standing_changed
from fieldpost.club.officers.models import Act
from tests.club.council.deeds import fresh, impose
from tests.club.ladders.season import beat, begin, enrol, games_of, ratings
from tests.club.letters import letters_to, text_of


def accounts():
    return list(Entrant.objects.order_by("pk").values_list("rating", "best", "earned", "won"))


@pytest.fixture
def season(europe, war, german):
    """The cheat has beaten one member on two ladders, lost to a second, and never met a third."""
    cheat, (victim, victor, bystander) = german.member, enrol(europe, 1400, 1400, 1400)
    for ladder in (europe, europe, war):
        beat(ladder, cheat, victim)
    beat(europe, victor, cheat)
    beat(europe, bystander, victim)
    Letter.objects.all().delete()
    return cheat, victim, victor, bystander


def test_a_ban_does_what_it_foretold(season, europe, war, moderator):
    cheat, *honest = season
    begin(europe, cheat, honest[0])
    forecast = bans.foresee(cheat)
    assert (forecast.won, forecast.lost, forecast.stopped, forecast.bystanders) == (4, 1, 1, 1)
    impose(moderator, Deed.BAN, cheat)
    assert ratings(europe, cheat, *honest) == [1400, 1385, 1400, 1415]
    assert ratings(war, cheat, honest[0]) == [1000, 1000]
    assert len(forecast.shifts) == 5
    assert all(Entrant.objects.get(pk=s.entrant.pk).rating == s.after for s in forecast.shifts)
    assert {game.result for game in Game.objects.filter(players__member=cheat)} == {"Nulled"}


def test_each_opponent_gets_one_letter(season, moderator):
    cheat, victim, victor, bystander = season
    impose(moderator, Deed.BAN, cheat)
    (letter,) = letters_to(victim.email)
    assert "that is games 1, 2, 3, 4." in text_of(letter)
    assert "was 1358, now 1385" in text_of(letter)
    assert "was 853, now 1000" in text_of(letter)
    assert [len(letters_to(one.email)) for one in (cheat, victor, bystander)] == [1, 1, 0]


def test_a_ban_asks_first(season, moderator):
    address, fields = f"/council/records/{season[0].pk}/", {"deed": "ban", "reason": "Dice."}
    before = accounts()
    assert "Ban Panzer for cheating?" in moderator.post(address, fields).text
    assert "Dice." in moderator.post(address, fields | {"back": "yes"}).text
    assert accounts() == before
    assert fresh(season[0]).in_good_standing


def test_a_ban_reaches_every_service(game, german, soviet, europe, administrator):
    german.member.offices.create(role=Role.ADMINISTRATOR)
    challenges.make(europe, soviet.member, [german.member])
    heard = []

    def listen(member, **_):
        heard.append((member.standing, Game.objects.get(pk=game.pk).nulled))

    standing_changed.connect(listen)
    impose(administrator, Deed.BAN, german)
    assert heard == [("banned", True)]
    assert "/login/" in german.get("/settings/").url
    assert soviet.send(game, text="Purchases: 8 inf").json()["refusal"]
    assert Challenge.objects.get().stage == "dropped"
    assert not Member.objects.filter(nickname="Panzer", offices__isnull=False)
    assert not fresh(german).is_superuser
    assert Act.objects.get().what.endswith("which ends their office as Administrator")


def test_lifting_a_ban_restores_all_but_the_stopped_games(season, europe, administrator):
    cheat, victim, *_ = season
    (running,) = games_of(begin(europe, cheat, victim))
    before = accounts()
    impose(administrator, Deed.BAN, cheat)
    assert accounts() != before
    impose(administrator, Deed.UNBAN, cheat)
    assert accounts() == before
    assert ledger.replay(europe) == 0
    assert fresh(cheat).in_good_standing
    assert Game.objects.get(pk=running.pk).is_over
    (letter,) = letters_to(victim.email, "count again")
    assert "was 1385, now 1358" in text_of(letter)


def test_a_game_of_two_cheats_counts_again_only_when_both_are_cleared(europe, administrator):
    first, second = enrol(europe, 1400, 1400)
    beat(europe, first, second)
    for cheat in (first, second):
        impose(administrator, Deed.BAN, cheat)
    impose(administrator, Deed.UNBAN, first)
    assert ratings(europe, first, second) == [1400, 1400]
    impose(administrator, Deed.UNBAN, second)
    assert ratings(europe, first, second) == [1415, 1385]


def test_sanctions_are_undone_one_at_a_time(german, administrator):
    membership.leave(german.member)
    standings = []
    for deed in (Deed.DISMISS, Deed.BAN, Deed.UNBAN, Deed.REINSTATE):
        impose(administrator, deed, german)
        standings.append(fresh(german).standing)
    assert standings == ["dismissed", "banned", "dismissed", "left"]
    assert len(letters_to(german.member.email)) == 5
