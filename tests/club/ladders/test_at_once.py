"""Requests that reach a real server together."""

import csv
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.club.server import Club

TERMS = {"kind": "reported", "dice": "standard"}


@pytest.fixture(scope="module")
def players(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("ladders") / "data") as club:
        members = [club.sign_up(f"Player{letter}") for letter in "ABCDEFGHIJ"]
        for member in members:
            send(member, "/ladders/revised/join")
        yield members
    assert "Traceback" not in club.output, club.output


def send(player, path, **fields):
    token = player.http.cookies["csrftoken"]
    return player.http.post(path, data=fields, headers={"X-CSRFToken": token})


def together(*requests):
    gate = Barrier(len(requests))

    def go(request):
        gate.wait()
        return send(*request, **TERMS)

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(go, requests))


def challenge(opponent):
    return f"/ladders/revised/challenge/?opponents={opponent.nickname}"


@pytest.mark.costly
def test_challenges_at_once_break_no_limit(players):
    keen, *others = players[:5]
    answers = together(*((keen, challenge(other)) for other in others))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 302, 302]
    assert sum("may be only 2 ahead" in answer.text for answer in answers) == 2


@pytest.mark.costly
def test_one_slot_takes_one_challenge(players):
    sought, *others = players[5:8]
    answers = together(*((other, challenge(sought)) for other in others))
    assert sorted(answer.status_code for answer in answers) == [200, 302]
    assert any("is closed" in answer.text for answer in answers)


@pytest.mark.costly
def test_answers_and_results_at_once_count_once_each(players):
    a, b = players[8:]
    page = send(a, challenge(b), **TERMS).headers["location"]
    together(*[(b, f"{page}accept")] * 3)
    assert a.http.get("/ladders/revised/matches/").text.count('href="/matches/') == 1
    match = a.http.get(page, follow_redirects=True).text
    games = set(re.findall(r'href="(/games/\d+/)"', match))
    together(*[(a, f"{game}report") for game in games] * 2)
    table = a.http.get("/ladders/revised/standings.csv").text.splitlines()
    records = {row["Member"]: (row["Rating"], row["Won"]) for row in csv.DictReader(table)}
    assert [records[a.nickname], records[b.nickname]] == [("1153", "2"), ("853", "0")]
