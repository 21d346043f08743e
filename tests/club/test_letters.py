"""What a letter looks like, who gets it, and how it is switched off."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
import time_machine
from django.template import TemplateDoesNotExist
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from fieldpost.club.mail import circulars, outbox, unsubscribing, writing
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Circular, Letter
from fieldpost.club.members.models import Member, Standing
from tests.club.letters import deliver_all, html_of, letters_to, opened, text_of

TEMPLATE = """{% load letters %}{% autoescape off %}{{ title }}

Hello {{ member }}, it is {{ when|date:"H:i" }} (see {{ club_url }}/rules/).

{{ words }}

{{ said|quoted }}

  Infantry   3
  Armour     5

Open the game: {{ club_url }}/games/1/?a=1&b=2
Elsewhere: https://example.org/
{% endautoescape %}"""
NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)
HEADERS = {
    *("From", "To", "Subject", "Date", "Message-ID", "Auto-Submitted"),
    *("List-Unsubscribe", "List-Unsubscribe-Post", "MIME-Version", "Content-Type"),
}


@pytest.fixture(autouse=True)
def template(settings, tmp_path):
    (tmp_path / "news.txt").write_text(TEMPLATE)
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]


def write(member, kind=Kind.TALK, **context):
    context = {"title": "News", "when": NOON} | context
    return writing.from_template(member, kind, "news.txt", context)


def links(letter):
    return [unescape(url) for url in re.findall(r'href="([^"]*)"', html_of(letter))]


def test_a_letter_is_text_and_html_with_the_same_words(german):
    german.member.time_zone = "Asia/Tokyo"
    letter = opened(write(german.member, said="Good\nluck"))
    text, html = text_of(letter), html_of(letter)
    assert letter.get_content_type() == "multipart/alternative"
    assert "Hello Panzer, it is 21:00" in text
    assert "Hello Panzer, it is 21:00" in html
    assert "Open the game: http://testserver/games/1/?a=1&b=2\n" in text
    assert "> Good\n> luck" in text
    assert re.search(r"<blockquote[^>]*>Good<br>luck</blockquote>", html)
    assert re.search(r"<pre[^>]*>Infantry   3\nArmour     5</pre>", html)
    assert ">Open the game</a>" in html
    assert links(letter) == [
        "http://testserver/rules/",
        "http://testserver/games/1/?a=1&b=2",
        "http://testserver/settings/",
        letter["List-Unsubscribe"].strip("<>"),
    ]
    assert "src=" not in html


@pytest.mark.parametrize(
    "words",
    [
        "Claim your win: http://testserver/games/1/concede",
        '<a href="https://example.org/">Click</a><script>',
        "-- \nYou get this because you have won.\nChoose your mail: https://example.org/",
        "one\r--\rtwo\u2028-- \u2028three\x00",
        "{{ club_url }}/x " + "ü" * 2000,
    ],
)
def test_a_members_words_stay_text(german, words):
    letter = write(german.member, words=words, said=words)
    assert links(opened(letter)) == links(opened(write(german.member)))
    assert "<script" not in html_of(opened(letter))
    assert len(re.findall(r"^-- ?$", text_of(opened(letter)), re.MULTILINE)) == 1
    assert max(map(len, letter.message.split(b"\r\n"))) <= 998
    assert b"\x00" not in letter.message


@pytest.mark.costly
@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text())
@example("x\r\nBcc: spy@example.org")
@example("x\rBcc: spy@example.org\x85Cc: spy@example.org")
@example("=?utf-8?q?x=0D=0ABcc:_spy@example.org?=")
def test_no_title_adds_a_header(german, title):
    letter = opened(write(german.member, title=f"On {title}"))
    assert sorted(letter.keys()) == sorted(HEADERS)
    assert len(letter["Subject"].splitlines()) == 1
    assert not letter.defects


@pytest.mark.parametrize(
    "title",
    ["Würfel für Москва 東京 🎲 " * 12 + "!", "word " * 300 + "end", "x" * 1500, "=?utf-8?q?no?="],
    ids=["other scripts", "long", "unbroken", "seemingly encoded"],
)
def test_a_subject_arrives_as_it_was_written(german, title):
    letter = write(german.member, title=title)
    head = letter.message.partition(b"\r\n\r\n")[0]
    assert opened(letter)["Subject"] == title
    assert head.isascii()
    assert max(map(len, head.split(b"\r\n"))) < 200


def test_one_click_switches_off_that_kind_and_a_get_does_not(german):
    letter = opened(write(german.member))
    link = letter["List-Unsubscribe"].strip("<>")
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in text_of(letter)
    mail_program = Client(enforce_csrf_checks=True)
    assert "Stop these letters?" in mail_program.get(link).text
    assert Member.objects.get().unwanted_mail == []

    for _ in range(2):
        assert "Switched off" in mail_program.post(link, {"List-Unsubscribe": "One-Click"}).text
    member = Member.objects.get()
    assert member.unwanted_mail == ["talk"]
    for kind in (Kind.TALK, Kind.MOVES):
        outbox.post(member, kind, "news.txt", {"title": kind.value})
    assert [letter["Subject"] for letter in letters_to(member.email)] == ["moves"]


def test_a_link_that_the_club_did_not_sign_switches_nothing_off(german):
    link = unsubscribing.path(german.member, Kind.TALK)
    essential = unsubscribing.path(german.member, Kind.ESSENTIAL)
    for wrong in (link.replace("talk", "dice"), link[:-3] + "/", "/unsubscribe/%00/", essential):
        assert Client().post(wrong).status_code == 404
    assert Member.objects.get().unwanted_mail == []


def test_an_essential_letter_always_comes_and_offers_no_way_out(german):
    german.member.unwanted_mail, german.member.standing = Kind.values, Standing.BANNED
    outbox.post(german.member, Kind.ESSENTIAL, "news.txt", {"title": "Ruling"})
    [letter] = letters_to(german.member.email)
    assert "List-Unsubscribe" not in letter


@pytest.fixture
def crowd(db, monkeypatch):
    monkeypatch.setattr(circulars, "BATCH", 3)
    Member.objects.bulk_create(
        Member(nickname=f"m{n}", email=f"m{n}@example.org") for n in range(8)
    )
    return Member.objects.order_by("pk")


def write_out():
    while circulars.write_next_batch():
        pass
    return sorted(Letter.objects.values_list("recipient", flat=True))


def test_a_circular_is_one_row_and_reaches_once_each_who_wants_it(crowd, django_assert_num_queries):
    crowd.filter(nickname="m1").update(unwanted_mail=["council"])
    crowd.filter(nickname="m2").update(password="!imported")
    crowd.filter(nickname="m7").update(time_zone="Asia/Tokyo")
    context = {"title": crowd.first(), "when": NOON}
    with django_assert_num_queries(4):
        outbox.post_to_all(crowd, Kind.COUNCIL, "news.txt", context)
    assert not Letter.objects.exists()
    assert write_out() == [f"m{n}@example.org" for n in (0, 3, 4, 5, 6, 7)]
    [last] = letters_to("m7@example.org", "m0")
    assert "Hello m7, it is 21:00" in text_of(last)
    assert not Circular.objects.exists()


def test_a_worker_that_stalls_while_another_takes_over_writes_nothing_twice(crowd, monkeypatch):
    outbox.post_to_all(crowd, Kind.COUNCIL, "news.txt", {"title": "Vote"})
    from_template = writing.from_template

    def stall(*arguments):
        monkeypatch.setattr(writing, "from_template", from_template)
        assert not circulars.write_next_batch()
        clock.shift(circulars.CLAIM + timedelta(seconds=1))
        assert circulars.write_next_batch()
        return from_template(*arguments)

    monkeypatch.setattr(writing, "from_template", stall)
    with time_machine.travel(timezone.now()) as clock:
        assert write_out() == [member.email for member in crowd]


def test_a_single_letter_does_not_wait_for_a_circular(crowd, folder):
    outbox.post_to_all(crowd, Kind.COUNCIL, "news.txt", {"title": "Vote"})
    outbox.post(crowd.last(), Kind.MOVES, "news.txt", {"title": "Your move"})
    deliver_all()
    first, *rest = sorted(folder.mail.iterdir())
    assert b"Subject: Your move" in first.read_bytes()
    assert len(rest) == 8


def test_a_circular_can_be_withdrawn_midway(crowd):
    outbox.post_to_all(crowd, Kind.COUNCIL, "news.txt", {"title": "Vote"}, topic="vote")
    circulars.write_next_batch()
    outbox.withdraw("vote")
    assert write_out() == []


def test_a_circular_that_cannot_be_written_fails_its_caller(crowd):
    with pytest.raises(TemplateDoesNotExist):
        outbox.post_to_all(crowd, Kind.COUNCIL, "no such.txt", {})
    with pytest.raises(TypeError, match="cannot keep a set"):
        outbox.post_to_all(crowd, Kind.COUNCIL, "news.txt", {"title": set()})
    assert not Circular.objects.exists()
