"""What only a real server shows: headers, bodies, and the routes that are beside Django."""

import asyncio
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

import pytest

import fieldpost.club
from fieldpost.club.headers import ALWAYS, WithHeaders
from tests.club.server import Club

BESIDE_DJANGO = {"health.py", "games/live.py"}
ALSO_WITH_A_PATH = {"api/waiting.py", "imports/allowance.py", "calculator/addresses.py"}


def test_the_routes_beside_django_tell_everyone_the_same(club, axis, allies):
    root = Path(fieldpost.club.__file__).parent
    found = (path for path in root.rglob("*.py") if re.search(r"(?m)^PATH\b", path.read_text()))
    assert {str(path.relative_to(root)) for path in found} == BESIDE_DJANGO | ALSO_WITH_A_PATH
    game, told = club.open_game(axis, allies), set()
    for viewer in (club.visitor(), axis, allies):
        with viewer.http.stream("GET", f"/games/{game}/live") as stream:
            event = next(line for line in stream.iter_lines() if line.startswith("data"))
        told.add((event, viewer.http.get("/healthz").text))
        assert viewer.http.post(f"/games/{game}/live").status_code in (403, 404)
    [(event, health)] = told
    assert json.loads(event.removeprefix("data: ")) == {"step": 0, "stage": "running"}
    assert str(club.data) not in health


def test_every_kind_of_answer_has_the_policy(club, axis, allies):
    game = club.open_game(axis, allies)
    paths = "/ /nowhere /static/club/stamp.svg /static/none.js /maps/units.svg /healthz /admin/"
    asked = [("GET", path, {}) for path in (*paths.split(), "/api/me", f"/games/{game}/live")]
    asked += [("GET", "/games/0/live", {}), ("GET", "/", {"headers": {"Host": "elsewhere"}})]
    asked += [("POST", "/settings/", {}), ("POST", "/", {"content": b"x" * 270_000})]
    for method, path, more in asked:
        with club.visitor().http.stream(method, path, **more) as answer:
            may_be_kept = answer.status_code == 200 and path.endswith(".svg")
            for name in ALWAYS.keys() - {"cache-control"}:
                assert answer.headers.get_list(name) == [ALWAYS[name]], (path, name)
            assert ("no-store" in answer.headers["cache-control"]) != may_be_kept, path
            assert "strict-transport-security" not in answer.headers
    assert not re.search(r"unsafe|\*|data:", ALWAYS["content-security-policy"])


def test_a_club_with_https_tells_browsers_to_keep_to_it(settings):
    settings.CLUB_URL, sent = "https://club.example.org", []

    async def page(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})

    async def keep(message):
        sent.extend(message["headers"])

    with ThreadPoolExecutor(1) as pool:  # This thread may have Playwright's loop.
        pool.submit(asyncio.run, WithHeaders(page)({}, None, keep)).result()
    assert (b"strict-transport-security", b"max-age=31536000") in sent


@pytest.mark.once
@pytest.mark.parametrize(
    ("length", "status"),
    [
        *((length, 400) for length in ("-1", "1e9", "many", "", "1\r\nContent-Length: 2")),
        ("9" * 5000, 400),
        ("262145", 413),
    ],
    ids=lambda value: str(value)[:9],
)
def test_a_bad_length_is_refused_before_any_body_is_sent(club, length, status):
    with socket.create_connection(("127.0.0.1", club.port), timeout=60) as line:
        line.sendall(
            f"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()
        )
        assert int(line.recv(4096).split()[1]) == status


def ask_for_letters(club, address, times):
    visitors = [club.visitor() for _ in range(times)]
    with ThreadPoolExecutor(times) as pool:
        answers = pool.map(
            lambda one: one.submit("/accounts/password/reset/", email=address), visitors
        )
        return sorted(answer.status_code for answer in answers)


def test_requests_that_come_together_to_several_processes_are_counted_exactly(club):
    assert ask_for_letters(club, f"{uuid4().hex}@example.org", 9) == [302] * 5 + [429] * 4


@pytest.mark.slow
def test_a_limit_outlasts_a_restart(tmp_path):
    with Club(tmp_path / "data") as club:
        assert ask_for_letters(club, "fox@example.org", 5) == [302] * 5
        club.stop()
        club.start()
        assert ask_for_letters(club, "fox@example.org", 1) == [429]


def test_a_request_cannot_write_lines_of_its_own_in_the_log(club):
    visitor, forged = club.visitor(), "%0D%0Aforged%1B%5B2J%E2%80%AE"
    visitor.http.get(f"/members/{forged}/?q={forged}")
    visitor.http.post(f"/members/{forged}/")
    visitor.http.post(f"/board/search/?{forged}", headers={"Origin": "http://forged"})
    assert "forged" in club.output
    assert not re.search("(?m)^forged|[\x1b\u202e]", club.output)
