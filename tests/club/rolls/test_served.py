"""The dice server in real processes."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.club.letters import link_in
from tests.club.server import FIELDPOST, Club, eventually, free_port


def test_too_large_a_body_is_refused_in_the_dialect(club):
    http, body = club.visitor().http, b"a" * 300_000
    assert http.post("/api/roll", content=body).json() == {
        "status": "Error",
        "errors": ["A request may hold at most 256 KB."],
    }
    assert http.post("/MARTI.php", content=body).text == (
        "fatal error: A request may hold at most 256 KB!\n"
    )


@pytest.mark.costly
def test_rolls_at_once_get_a_number_each_while_mail_is_down(tmp_path):
    data = tmp_path / "data"
    with Club(data) as club:
        ann = club.sign_up("Ann")
        link = link_in(club.mail_to(ann, "onfirm"))
        assert ann.submit(link).is_redirect
        assert ann.submit(
            "/settings/", time_zone="UTC", wanted_mail="dice", uses_dice_server="on"
        ).is_redirect
        cookies = dict(ann.http.cookies)

    mail = {
        "FIELDPOST_SMTP": f"smtp://127.0.0.1:{free_port()}",
        "FIELDPOST_MAIL_FROM": "club@example.org",
    }
    with Club(data, settings=mail) as club:
        http = club.visitor().http
        http.cookies.update(cookies)
        request = {"times": 4, "max": 6, "email1": ann.email, "email2": ann.email}
        with ThreadPoolExecutor(8) as pool:
            fresh = list(pool.map(lambda _: http.post("/api/roll", data=request).json(), range(24)))
            keyed = request | {"key": "once"}
            same = list(pool.map(lambda _: http.post("/api/roll", data=keyed).json(), range(8)))
        numbers = [int(reply["result"]["url"].split("/")[-2]) for reply in fresh]
        assert sorted(numbers) == list(range(1, 25))
        assert all(reply == same[0] for reply in same)

        plain = {"dice": 2, "lines": 2, "purpose": "Karelia", "key": "plain"}
        plain["csrfmiddlewaretoken"] = cookies["csrftoken"]
        assert http.post("/dice/roll/", data=plain).headers["location"] == "/dice/books/1/26/"
        eventually(lambda: "Could not deliver" in club.output, "the letter to fail")
        book = http.get("/dice/books/1.txt").content

    checked = subprocess.run(
        [FIELDPOST, "verify", "-"], input=book, capture_output=True, check=True
    )
    assert b"26 lead back" in checked.stdout
