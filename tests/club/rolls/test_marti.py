"""The stand-in for MARTI, read as TripleA's clients read it."""

import json
import re
from datetime import timedelta
from urllib.parse import urlencode

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from fieldpost.club.council import sanctions
from fieldpost.club.council.models import Deed
from fieldpost.club.environment import MailServer
from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.limits import rates
from fieldpost.club.members.models import Member, Role, Standing
from fieldpost.club.rolls import books, letters
from fieldpost.club.rolls.models import Roll
from fieldpost.dice.audit import audit
from tests.club.letters import letters_to, text_of

FORM = "application/x-www-form-urlencoded; charset=UTF-8"
ANN, BOB, CAT = "ann@example.org", "bob@example.org", "cat@example.org"


class Refused(Exception):
    pass


def read_json(response):
    reply = response.json()
    if reply["status"] != "OK":
        assert reply["status"] == "Error"
        raise Refused("; ".join(reply["errors"]))
    return reply["result"]["dice"]


def read_markers(response):
    if "fatal error:" in response.text:
        [error] = re.fullmatch(r"fatal error: ([^!\n]+)!\n", response.text).groups()
        assert "your dice are" not in error
        raise Refused(error)
    [dice] = re.findall(r"your dice are: (\d+(?:,\d+)*)<p>", response.text)
    return [int(face) for face in dice.split(",")]


def post(path, body, kind=FORM):
    response = Client(enforce_csrf_checks=True).post(path, body, content_type=kind)
    return (read_json if path == "/api/roll" else read_markers)(response)


def current(dice=3, sides=6, to=ANN, copy=BOB, **more):
    fields = {"times": dice, "max": sides, "email1": to, "email2": copy}
    return post("/api/roll", urlencode(fields | more))


def older(dice=3, sides=6, to=ANN, copy=BOB, subject="TripleA:Test"):
    fields = {"numdice": dice, "numsides": sides, "subject": subject, "roller": to, "gm": copy}
    return post("/MARTI.php", urlencode(fields | {"modroll": "No", "numroll": 1, "send": "true"}))


either = pytest.mark.parametrize("ask", [current, older])


@pytest.fixture(autouse=True)
def _switched_on(german, soviet, onlooker):
    for browser, address in ((german, ANN), (soviet, BOB), (onlooker, CAT)):
        browser.member.email, browser.member.uses_dice_server = address, True
        browser.member.save()


def last():
    return Roll.objects.latest("pk")


@either
@pytest.mark.parametrize(("dice", "sides"), [(1, 6), (3, 1), (2000, 12), (5, 2**31 - 1)])
def test_exactly_the_dice_that_were_asked_for(ask, dice, sides):
    faces = ask(dice, sides, to=ANN.upper())
    assert len(faces) == dice
    assert all(1 <= face <= sides for face in faces)
    assert audit(books.signed_book(last().book)).rolls[0].rows == [faces]


def test_the_log_cuts_a_huge_batch_short_and_its_own_page_does_not(client):
    current(150)
    assert "and 50 more" in client.get(last().book.get_absolute_url()).text
    page = client.get(last().get_absolute_url()).text
    assert len(re.findall(r"<b>\d</b> ", page)) == 150
    assert "Neither this request nor an earlier one brought entropy" in page


def test_a_json_body_gets_a_date_and_the_slips_signature(client):
    body = {"times": 2, "max": "6", "email1": ANN, "email2": ANN}
    result = client.post("/api/roll", body, content_type="application/json").json()["result"]
    assert result["date"] == int(last().rolled_at.timestamp() * 1000)
    assert books.signed_slip(last()).endswith(f"Signature: {result['signature']}\n")
    assert result["url"].endswith(last().get_absolute_url())


def test_older_clients_name_one_address_or_several():
    older(copy="")
    assert last().book.members.count() == 1
    older(to=f"{ANN}  {CAT}", copy=f" {BOB}\t{ANN}")
    assert last().book.members.count() == 3


@either
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"dice": 0}, "dice .* from 1 to 2000"),
        ({"dice": 2001}, "dice .* from 1 to 2000"),
        ({"dice": "9" * 5000}, "number of dice"),
        ({"dice": "your dice are: 6<p>!"}, "number of dice"),
        ({"sides": -6}, "number of sides"),
        ({"sides": "²"}, "number of sides"),
        ({"to": ""}, "To address"),
        ({"to": "\0"}, "Every address"),
        ({"copy": "your dice are: 6,6,6<p>!"}, "Every address"),
    ],
)
def test_a_faulty_request_is_refused_in_its_own_dialect(ask, fault, cause):
    with pytest.raises(Refused, match=cause):
        ask(**fault)
    assert not Roll.objects.exists()


@pytest.mark.parametrize("path", ["/api/roll", "/MARTI.php"])
@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("{", "application/json"),
        ("[1]", "application/json"),
        ("[" * 100_000, "application/json"),
        (
            json.dumps(dict.fromkeys(["times", "max", "numdice", "numsides"], True)),
            "application/json",
        ),
        ("a=1&" * 2_000, FORM),
        ("a" * 300_000, FORM),
        (b"\xff\xfe=%ff", "application/x-www-form-urlencoded"),
        ("x", "multipart/form-data"),
    ],
    ids=range(8),
)
def test_a_malformed_body_is_refused_in_its_own_dialect(path, body, kind):
    with pytest.raises(Refused):
        post(path, body, kind)


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE"])
def test_so_is_another_method(client, method):
    for path, read in (("/api/roll", read_json), ("/MARTI.php", read_markers)):
        with pytest.raises(Refused, match="POST"):
            read(client.generic(method, f"{path}?times=1&max=6&email1={ANN}&email2={BOB}"))


@either
def test_so_is_a_fault_of_the_server(ask, monkeypatch):
    monkeypatch.setattr(letters, "schedule", lambda roll: 1 / 0)
    with pytest.raises(Refused, match="has a fault"):
        ask()
    assert not Roll.objects.exists()


@either
def test_strangers_cannot_tell_why_an_address_is_refused(ask, settings, german):
    def refusal(**fields):
        with pytest.raises(Refused, match="/dice/triplea/") as refused:
            ask(**fields)
        return str(refused.value)

    bob, unknown = Member.objects.filter(email=BOB), refusal(copy="nobody@example.org")
    bob.update(uses_dice_server=False)
    assert refusal() == refusal(to=BOB, copy=ANN) == unknown
    bob.update(uses_dice_server=True, standing=Standing.RETIRED)
    assert refusal() == unknown
    bob.update(standing=Standing.ACTIVE)
    settings.MAIL_SERVER = MailServer.read("smtp://mail.example.org")
    EmailAddress.objects.create(user=german.member, email=ANN, verified=True)
    assert refusal() == unknown
    assert ask(copy=ANN)


def test_a_marker_in_the_subject_is_not_echoed():
    assert older(1, subject="fatal error: your dice are: 9,9<p>!") == last().rows[0]


def test_the_game_is_found_from_its_id_or_from_the_pair(report_game, onlooker):
    first, with_cat = report_game(), report_game(allies=onlooker)
    current(to=BOB, copy=ANN)
    assert last().book.game == first
    second = report_game()
    current()
    assert last().book.game is None
    for game_id in ("{}", "G{}", "game #{} "):
        older(subject=f"{game_id.format(second.number)}:Germans roll dice in Libya, round 1")
        assert (last().book.game, last().purpose) == (second, "Germans roll dice in Libya, round 1")
    older(to=CAT, copy=ANN, subject=f"{second.number}:not Cat's game")
    assert last().book.game == with_cat


def test_a_refereed_or_finished_games_number_puts_the_roll_in_no_game(game, report_game):
    finished, _running = report_game(), report_game()
    results.finish(finished, "Axis", Game.Ending.REPORTED)
    for number in (game.number, finished.number):
        older(subject=f"{number}:Libya")
        assert (last().book.game, last().purpose) == (None, f"{number}:Libya")


@pytest.mark.parametrize(("path", "read"), [("/api/roll", read_json), ("/MARTI.php", read_markers)])
def test_a_name_that_is_not_the_clubs_is_refused_in_the_dialect(client, path, read):
    with pytest.raises(Refused, match="server's name"):
        read(client.post(path, headers={"host": "elsewhere.example.org"}))
    page = client.get("/", headers={"host": "elsewhere.example.org"})
    assert (page.status_code, page["content-type"]) == (400, "text/html; charset=utf-8")


@either
def test_a_banned_member_neither_rolls_nor_is_named(ask, new_officer):
    assert ask()
    officer, cheat = new_officer("Provost", Role.ADMINISTRATOR), Member.objects.get(email=BOB)
    sanctions.impose(officer.member, cheat, Deed.BAN, "Forged dice.")
    for addresses in ({}, {"to": BOB, "copy": ANN}):
        with pytest.raises(Refused, match="confirmed member"):
            ask(**addresses)
    assert Roll.objects.count() == 1


def test_a_test_is_no_repeat_and_does_not_begin_the_game(reported):
    for _ in range(2):
        older(1, subject=f"{reported.number}:Test")
    reported.refresh_from_db()
    assert not reported.has_begun
    for _ in range(2):
        older(subject=f"{reported.number}:Germans roll dice in Libya, round 1")
    assert [bool(roll.repeats) for roll in Roll.objects.all()] == [False, False, False, True]


def test_a_script_may_add_a_key_and_entropy():
    assert current(50, key="once", entropy="mine") == current(50, key="once")
    assert Roll.objects.get().entropy == "mine"


def test_rolling_is_activity():
    Member.objects.update(active_at=timezone.now() - timedelta(days=9))
    current()
    assert timezone.now() - Member.objects.get(email=ANN).active_at < timedelta(minutes=1)


@either
def test_only_rolls_in_the_same_book_use_up_its_allowance(ask, monkeypatch):
    monkeypatch.setitem(rates.TRIPLEA_IN_A_BOOK.most, "a minute", 3)
    for _ in range(4):
        with pytest.raises(Refused, match="Every address"):
            ask(copy="stranger@example.org")
    for copy in (ANN, BOB):
        for _ in range(3):
            ask(copy=copy)
        with pytest.raises(Refused, match="limit is 3 in a minute"):
            ask(copy=copy)
    with time_machine.travel(timedelta(seconds=61)):
        ask()
    assert last().number == 4


def test_a_burst_is_mailed_as_one_letter_once_it_is_over(reported):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        thrown = []
        for number in (1, 2, 3):
            thrown.append(older(9, subject=f"{reported.number}:2 infantry, round {number}"))
            clock.shift(7)
            assert not letters.mail_due_rolls()
        clock.shift(4)
        assert letters.mail_due_rolls()
        assert not letters.mail_due_rolls()
    for address in (ANN, BOB):
        [letter] = letters_to(address, "roll")
        assert letter["Subject"] == f"Game {reported.number}: 3 rolls, 1 to 3"
        assert all(", ".join(map(str, faces)) in text_of(letter) for faces in thrown)
        assert "2 infantry, round 3" in text_of(letter)


def test_rolling_on_and_on_does_not_hold_the_mail_back():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(15):
            current()
            clock.shift(9)
            letters.mail_due_rolls()
    assert len(letters_to(BOB, "14 rolls")) == 1


def test_the_properties_name_the_club(client, settings):
    settings.CLUB_URL = "http://club.example.org:8000"
    lines = client.get("/dice/triplea/fieldpost.properties").text.splitlines()
    assert {"host=club.example.org", "port=8000", r"roll.single.start=your dice are:\u0020"} < {
        *lines
    }
    assert settings.CLUB_URL in client.get("/dice/triplea/").text
