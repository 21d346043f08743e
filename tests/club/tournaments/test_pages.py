from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Role
from fieldpost.club.tournaments.models import Tournament
from tests.club.tournaments.field import Cup

pytestmark = pytest.mark.django_db

HUGE = "9" * 30


@pytest.fixture
def commander(new_officer):
    return new_officer("Commander", Role.COMMANDER)


def announcement(**changes):
    return {
        "name": "<i>Winter</i> Cup",
        "words": "Bring <b>dice</b>.",
        "ladder": Ladder.objects.get(slug="europe").pk,
        "format": "knockout",
        "kind": "refereed",
        "most_entrants": 8,
        "closes_at": f"{timezone.now() + timedelta(days=9):%Y-%m-%d}T18:00",
    } | changes


def test_announcing_entering_and_taking_it_back(commander, german, client):
    assert "No tournament yet" in client.get("/tournaments/").text
    assert german.post("/tournaments/new/", announcement()).status_code == 403
    commander.member.time_zone = "Asia/Tokyo"
    commander.member.save()
    url = commander.post("/tournaments/new/", announcement()).url
    tournament = Tournament.objects.get()
    assert (tournament.closes_at.astimezone(UTC).hour, tournament.rated) == (9, False)
    assert "is not over yet" in commander.post("/tournaments/new/", announcement()).text
    assert german.get(f"{url}enter").status_code == 405
    page = german.post(f"{url}enter", follow=True).text
    assert "7 of 8" in page
    assert "Bring &lt;b&gt;dice" in page
    assert "<i>Winter" not in page + german.get("/tournaments/").text
    assert "8 of 8" in german.post(f"{url}take-back", follow=True).text


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("name", "a\0b"),
        ("ladder", HUGE),
        ("format", "swiss"),
        ("most_entrants", 65),
        ("closes_at", datetime(2001, 1, 1).isoformat()),
        ("closes_at", "9999-12-31T23:59"),
        ("closes_at", "0001-01-01T00:00"),
        ("closes_at", "soon"),
    ],
)
def test_a_bad_announcement_comes_back_with_its_words(commander, field, value):
    commander.member.time_zone = "America/Lima"
    commander.member.save()
    page = commander.post("/tournaments/new/", announcement(**{field: value}))
    assert list(page.context["form"].errors) == [field]
    assert "Bring &lt;b&gt;dice" in page.text


@pytest.mark.parametrize(("form", "sizes"), [("knockout", (4, 32)), ("round robin", (3, 12))])
def test_the_number_of_queries_does_not_grow(client, form, sizes):
    counts = []
    for size in sizes:
        cup = Cup(size, format=form)
        for pair in cup.live()[:3]:
            cup.beat(*pair)
        client.force_login(cup[1])
        with CaptureQueriesContext(connection) as queries:
            assert str(cup[size]) in client.get(cup.url).text
            assert str(cup.tournament) in client.get("/tournaments/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_bracket_marks_my_path_and_links_its_games(client):
    cup = Cup(8)
    cup.beat(4, 5)
    client.force_login(cup[4])
    page = client.get(cup.url).text
    assert (page.count('class="reached passed"'), page.count('class="reached"')) == (1, 1)
    assert all(game.get_absolute_url() in page for game in cup.all_games())
    assert client.get(f"{cup.url}?from=2").text.count('class="tie') == 3


def test_odd_addresses(commander):
    cup, league = Cup(2), Cup(2, format="round robin")
    for query in (f"?from={HUGE}&page={HUGE}", "?from=%00&page=-1"):
        for url in (cup.url, league.url, "/tournaments/"):
            assert commander.get(url + query).status_code == 200
    elsewhere = league.pairing(1, 2).pk
    for url in (f"/tournaments/{HUGE}/", f"{cup.url}pairings/{elsewhere}/"):
        assert commander.get(url).status_code == 404
    assert commander.post(f"/tournaments/{HUGE}/enter").status_code == 404


def test_ruling_withdrawing_and_calling_off_by_their_pages(commander, client):
    cup = Cup(4)
    cup.stall(2, 3)
    ruling = cup.pairing(2, 3).get_absolute_url()
    assert ruling in commander.get(cup.url).text
    assert "Was there" in commander.post(ruling, {"reason": "Was there."}).text
    page = commander.post(ruling, {"verdict": "3", "reason": "Was there."}, follow=True).text
    assert f"An officer gave it to {cup[3]}" in page

    client.force_login(cup[4])
    assert client.get(ruling).status_code == 403
    assert "You cannot come back in" in client.get(f"{cup.url}withdraw/").text
    assert "Walkover" in client.post(f"{cup.url}withdraw/", follow=True).text
    assert cup.live() == [(1, 3)]
    assert (
        "Floods." in commander.post(f"{cup.url}call-off/", {"reason": "Floods."}, follow=True).text
    )
    assert cup.live() == []


def test_honours():
    cup = Cup(5)
    cup.play_out()
    shown = [render_to_string("tournaments/honours.html", {"member": m}) for m in cup.members]
    assert "Winner" in shown[0]
    assert "Runner-up" in shown[1]
    assert "Semi-finalist" in shown[2]
    assert not shown[4].strip()
