import pytest

from fieldpost.club.computer import thinking
from fieldpost.club.rounds import gathering, jobs, replacing
from fieldpost.club.rounds.models import Sitting
from fieldpost.refusal import Refusal
from tests.club.computer.playing import awaited, by_form, let_it_move, opened
from tests.club.rounds.table import Table, open_game


def sitting_of(game):
    return Sitting.objects.get(pk=game.number)


def say_ready(person, game):
    body = {"round": sitting_of(game).round, "ready": True}
    answer = person.post(f"/games/{game.pk}/rounds/orders", body, content_type="application/json")
    assert answer.status_code == 200


@pytest.fixture
def trio(german, soviet, onlooker):
    return german, soviet, onlooker


def test_a_lone_player_has_no_clock_and_the_game_ends_with_them(german, caplog):
    game = opened(by_form(german, "allied", side="seat", size=3))
    for _ in range(2):
        assert let_it_move() == 2
        assert all(desk.reading for desk in sitting_of(game).desks()[1:])
        assert awaited(game) == ["Panzer"]
        say_ready(german, game)
    sitting = sitting_of(game)
    assert (sitting.round, sitting.deadline, sitting.rated) == (2, None, False)
    assert german.get(f"/games/{game.pk}/about").status_code == 200
    assert not caplog.records
    replacing.resign(game.pk, german.member)
    assert sitting_of(game).game.is_over


def test_a_game_against_the_computer_can_be_brisk(german):
    assert 'name="brisk"' in german.get("/computer/?edition=allied").text
    game = opened(by_form(german, "allied", side="seat", size=3, brisk="on"))
    assert sitting_of(game).settings == {"reckoning-interval": 5}


def test_the_host_fills_a_friendly_game_and_a_crash_holds_nobody_up(german, soviet, monkeypatch):
    with pytest.raises(Refusal, match="friendly"):
        gathering.fill(open_game(german, rated=True).pk, german.member, "easy")
    game = open_game(german, size=4)
    gathering.join(game.pk, soviet.member)
    assert soviet.post(f"/games/{game.pk}/seats/fill", {"level": "easy"}).status_code == 403
    german.post(f"/games/{game.pk}/seats/fill", {"level": "easy"})
    monkeypatch.setattr(thinking, "orders_for_round", lambda *_: 1 / 0)
    assert let_it_move() == 2
    assert awaited(game) == ["Panzer", "Katyusha"]
    assert sitting_of(game).deadline


def test_it_stands_in_when_a_seat_stays_open_and_makes_way_for_a_member(trio, new_member):
    table = Table(*trio)
    replacing.resign(table.number, trio[2].member)
    seat = table.game.sitting.vacant_seats()[0]
    jobs.fill_empty_seats()
    assert not table.game.has_computer
    table.all_ready()
    jobs.fill_empty_seats()
    assert table.game.sitting.names()[seat] == "Computer (strong)"
    table.do(new_member("Reserve"), "take", seat=seat)
    assert table.game.sitting.names()[seat] == "Reserve"


def test_a_rated_game_takes_it_only_if_all_agree_and_is_then_friendly(trio, new_member):
    table = Table(*trio, leaver := new_member("Leaver"), rated=True)
    replacing.resign(table.number, leaver.member)
    table.all_ready()
    for voter in trio:
        jobs.fill_empty_seats()
        assert not table.game.has_computer
        table.do(voter, "vote", motion="computer", agrees=True)
    assert table.game.has_computer
    assert not table.game.sitting.rated
    assert [ballot["needed"] for ballot in table.state(trio[0])["ballots"]] == [2, 3]
