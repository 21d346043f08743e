"""Whatever goes wrong, the answer has one form and names the cause."""

import pytest
from django.db import OperationalError

from fieldpost.club.games import play
from tests.club.api.calling import Program, refusal_in

BODIES = {
    b"": "body",
    b"{": "not JSON",
    b"[]": "JSON object",
    b"\xff\xfe": "not JSON",
    b"[" * 100_000: "not JSON",
    b'{"step": NaN, "key": "k", "text": ""}': "not JSON",
    b'{"step": 1, "key": "k"}': "`text` in the body: Field required",
    b'{"step": "1", "key": "k", "text": ""}': "`step`",
    b'{"step": 1.5, "key": "k", "text": ""}': "`step`",
    b'{"step": 1e999, "key": "k", "text": ""}': "`step`",
    b'{"step": true, "key": "k", "text": ""}': "`step`",
    b'{"step": 1%s, "key": "k", "text": ""}' % (b"0" * 30): "`step`",
    b'{"step": 1, "key": "k", "text": "", "txet": ""}': "`txet`",
    b'{"step": 1, "key": "k", "text": "Done # \\u0000"}': "NUL",
    b'{"step": 1, "key": "k", "text": "Done # \\ud800"}': "not JSON",
    b'{"step": 1, "key": "k", "text": "%s"}' % (b"x" * 20_001): "20000",
}
ADDRESSES = {
    "nothing": 404,
    "games/": 404,
    "games/x": 404,
    "games/%0a": 404,
    "games/999": 404,
    f"games/{10**30}": 400,
    "games?limit=101": 400,
    f"games?offset={10**30}": 400,
    "games?player=%00": 400,
    "games?player=%ed%a0%80": 200,
    "games?" + "a=1&" * 1001: 400,
    "ladders/%00/standings": 400,
    "dice/books?member=%00": 400,
}


def test_a_bad_body_is_400(game, soviet):
    http = Program(soviet).http
    for body, cause in BODIES.items():
        answer = http.post(f"/api/games/{game.number}/orders", body, "application/json")
        assert answer.status_code == 400, body[:60]
        assert cause in refusal_in(answer)["message"]
    answer = http.post(f"/api/games/{game.number}/orders", b" " * 300_000, "application/json")
    assert (answer.status_code, refusal_in(answer)["rule"]) == (413, "limit")
    assert not game.submissions.exists()


def test_a_bad_address_is_400_or_404(db):
    for address, status in ADDRESSES.items():
        answer = Program().http.get(f"/api/{address}")
        assert answer.status_code == status, address[:60]
        assert status == 200 or refusal_in(answer)
    assert refusal_in(Program().http.post("/api/nothing"))["rule"] == "not-found"


def test_a_wrong_method_is_405(db):
    for address, allowed in (("games", "GET POST"), ("dice/rolls", "POST"), ("", "GET HEAD")):
        answer = Program().http.delete(f"/api/{address}")
        assert answer.status_code == 405
        assert sorted(answer["Allow"].split(", ")) == allowed.split()
        assert refusal_in(answer)["rule"] == "method"


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_a_fault_is_logged_and_not_told(game, soviet, monkeypatch, caplog, error, status):
    def fail(*_, **__):
        raise error("inner detail")

    monkeypatch.setattr(play, "submit", fail)
    program = Program(soviet)
    program.http.raise_request_exception = False
    assert "inner detail" not in program.order(game, "Done", status)["message"]
    assert "inner detail" in caplog.text
