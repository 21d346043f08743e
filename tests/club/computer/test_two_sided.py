from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.utils import timezone

from fieldpost import proof
from fieldpost.club.clocks import jobs as clocks
from fieldpost.club.computer import moves, opening, service, stopping
from fieldpost.club.corrections import agreeing
from fieldpost.club.correspondence import reports
from fieldpost.club.council import farewells, inactivity
from fieldpost.club.games import teams
from fieldpost.club.games.export import signed_record
from fieldpost.club.games.models import Game
from fieldpost.club.lobby import seating
from fieldpost.club.mail.models import Letter
from fieldpost.club.members import nicknames
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal
from fieldpost.tables import Correction
from tests.club.computer.playing import ALLIES, AXIS, awaited, by_form, let_it_move, opened, start


def fresh(game):
    return Game.objects.get(pk=game.pk)


def test_it_plays_ally_and_enemy_until_the_person_is_awaited(german, caplog):
    game = opened(by_form(german, "revised", side="powers", **{"power-UK": "me"}))
    assert german.state(game)["computers"] == ["Germany", "Japan", "USSR", "USA"]
    while let_it_move() and german.state(game)["view"]["power"] != "UK":
        german.order(game, "Ready")
    assert awaited(game) == ["Panzer"]
    assert [move.member.nickname for move in game.moves.order_by("pk")] == [
        "Computer 2 (easy)",
        "Computer (easy)",
    ]
    assert list(proof.check_rolls(signed_record(fresh(game))))
    assert not caplog.records


def test_it_answers_as_a_defender_and_asks_a_person_who_defends(german, mind):
    game = start(german, AXIS)
    mind(lambda *_: "Combat movement:\n1 ftr from Karelia S.S.R. to SZ 5\nEnd phase")
    let_it_move()
    assert awaited(game) == ["Panzer"]
    assert german.state(game)["view"]["power"] == "USSR"

    game = start(german, ALLIES)
    german.order(game, "Combat movement:\n1 ftr from Karelia S.S.R. to SZ 5\nEnd phase")
    assert awaited(game) == ["Computer (easy)"]
    mind(lambda *_: "Ready")
    assert let_it_move() == 1
    assert awaited(game) == ["Panzer"]


@pytest.mark.parametrize("think", [lambda *_: 1 / 0, lambda *_: "Purchases: 99 bb"])
def test_a_crash_or_a_refused_order_is_logged_and_the_turn_still_ends(german, mind, caplog, think):
    game = start(german, AXIS)
    mind(think)
    let_it_move()
    assert fresh(game).status.startswith("Round 1, Germany")
    assert f"in {game}" in caplog.records[0].getMessage()


def test_it_takes_back_a_partners_move_that_keeps_the_phase_from_closing(german, mind):
    game = start(german, ["USSR", "UK"])
    german.order(game, "Combat movement:\n1 inf from Russia to Archangel")
    teams.divide(game.pk, german.member, {"USSR": [game.seats.get(name="USA").member]})
    mind(lambda *_: "Done")
    let_it_move()
    assert game.submissions.filter(undoes__isnull=False).count() == 1
    assert fresh(game).status.startswith("Round 1, UK")


def test_with_no_legal_order_the_game_is_stopped(german, idle, monkeypatch):
    game = start(german, AXIS)
    monkeypatch.setattr(moves.play, "submit", lambda *_, **__: 1 / 0)
    assert let_it_move() == 1
    assert (fresh(game).stage, fresh(game).ending) == ("void", "stopped")


def test_of_two_workers_that_think_at_once_one_is_heard(german, mind, caplog):
    game = start(german, AXIS)

    def overtaken(*_):
        mind(lambda *_: "Purchases: 1 inf")
        assert service.move_next()
        return "Purchases: 1 arm"

    mind(overtaken)
    assert service.move_next()
    assert [one.text for one in game.submissions.all()] == ["Purchases: 1 inf"]
    assert not caplog.records


def test_it_leaves_a_bid_to_its_partner(german, idle):
    game = start(german, ["Japan"], ["axis-bid-6"])
    assert len(awaited(game)) == 2
    assert let_it_move() == 0


def test_it_agrees_to_a_take_back_and_to_resigning(german, idle):
    game = start(german, ["Germany"])
    let_it_move()
    case = agreeing.propose(game.pk, german.member, Correction(2), "Again.", step=fresh(game).step)
    assert case.stage == "made"
    assert let_it_move() == 1
    assert teams.concede(game.pk, german.member).winner == "Allies"


def test_there_is_no_clock_even_with_a_guest(german, soviet, idle):
    game = start(german, ["Germany"], guest={"USSR": soviet.member})
    assert awaited(game) == ["Katyusha"]
    assert Letter.objects.get().recipient == soviet.member.email
    seating.join(game.pk, soviet.member, "")
    soviet.order(game, "Done")
    clocks.start_missing_clocks()
    assert not game.waits.exists()
    assert 'id="clock"' not in german.get(f"/games/{game.pk}/about").text


def test_a_lone_player_is_written_to_only_once_the_game_is_left_lying(german, idle):
    game, now = start(german, AXIS), timezone.now()
    let_it_move()
    with time_machine.travel(now + timedelta(minutes=50)):
        assert not reports.write_next()
        german.order(game, "Done")
        let_it_move()
    with time_machine.travel(now + timedelta(minutes=100)):
        assert not reports.write_next()
    with time_machine.travel(now + timedelta(minutes=120)):
        assert [reports.write_next(), reports.write_next()] == [True, False]
    assert Letter.objects.get().recipient == german.member.email


def test_computers_alone_are_few_and_stop_by_themselves(german, soviet, idle, monkeypatch):
    first, second = (opened(by_form(german, "revised", side="watch")) for _ in range(2))
    assert "Stop one first" in by_form(german, "revised", side="watch").text
    assert first.get_absolute_url() in german.get("/").text
    assert soviet.post(f"/games/{first.pk}/stop").status_code == 403
    german.post(f"/games/{first.pk}/stop")
    monkeypatch.setattr(stopping, "MOST_ROUNDS", 1)
    assert let_it_move() == 6
    assert [fresh(game).ending for game in (first, second)] == ["stopped", "stopped"]


def test_a_member_has_only_so_many_and_they_end_when_they_leave(german, idle, monkeypatch):
    monkeypatch.setattr(opening, "MOST_PLAYED", 1)
    game = start(german, ["Germany"])
    with pytest.raises(Refusal, match="Finish or resign one"):
        start(german, AXIS)
    let_it_move()
    farewells.settle_games(german.member)
    assert fresh(game).stage == "void"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"power-UK": "me", "power-Japan": "me"}, "on one side"),
        ({"power-UK": "me", "power-USA": "guest"}, "who your guest is"),
        ({"power-UK": "me", "power-USA": "guest", "guest": "Nobody"}, "No member is called"),
        ({f"power-{power}": "me" for power in AXIS + ALLIES}, "at least one power"),
    ],
)
def test_the_form_says_what_is_wrong(german, fields, words):
    assert words in by_form(german, "revised", side="powers", **fields).text
    assert not Game.objects.exists()


def test_it_is_no_member(german, client):
    computer = start(german, AXIS).seats.get(name="UK").member
    assert list(Member.objects.all()) == [german.member]
    assert "Computer" not in german.get("/members/?find=computer").text
    assert german.get(f"/members/{computer.nickname}/").status_code == 404
    assert german.get(f"/council/report/member/{computer.pk}/").status_code == 404
    with time_machine.travel(timezone.now() + timedelta(days=100)):
        assert list(inactivity.unnoticed()) == [german.member]
    client.force_login(computer)
    assert not client.get("/").wsgi_request.user.is_authenticated
    for name in (computer.nickname, "computer", "The Computer", "Computer 2 easy", "Computer_"):
        with pytest.raises(ValidationError):
            nicknames.clean(name)
    assert nicknames.clean("Computer Joe")
