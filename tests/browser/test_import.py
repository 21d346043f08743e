import re
import socket

import pytest
from playwright.sync_api import expect

from tests.club.server import PATIENCE_SECONDS, Club

pytestmark = pytest.mark.slow

UPLOAD = "/ladders/revised/import/"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """One of its own, whose administrator is known."""
    with Club(tmp_path_factory.mktemp("club") / "data") as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="module")
def founder(club):
    player = club.sign_up("Founder")
    assert player.submit(re.search(r"/administrator/\S+", club.output)[0]).is_redirect
    return player


def upload(page, label, text, encoding):
    file = {"name": f"{label.lower()}.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    page.get_by_label(label, exact=True).set_input_files(file)


def test_an_old_ladder_is_mended_previewed_and_imported(founder, visit):
    members = (
        "Our ladder\r\n\r\nName;E-Mail;Elo\r\nFounder;;1.250\r\n[DAK] Jürgen;j@example.org;{}\r\n"
    )
    results = "Date\tAxis\tAllies\tWinner\r\n01/02/19\tFounder\t[DAK] Jürgen\tAllies\r\n"
    page = visit("/ladders/revised/", founder)
    page.get_by_role("link", name="Import").click()
    upload(page, "Members", members.format("14OO"), "cp1252")
    page.get_by_role("button", name="Show the preview").click()
    expect(page.get_by_role("row", name="Row 5, column C (Elo)")).to_contain_text("14OO")

    page.get_by_role("link", name="Upload again").click()
    upload(page, "Members", members.format("1400,00"), "cp1252")
    upload(page, "Results", results, "utf-16")
    page.get_by_role("button", name="Show the preview").click()
    page.get_by_label("Day first").check()
    page.get_by_label("They are the final ratings").check()
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("the public log will say what it gave you")).to_be_visible()

    phone = visit(page.url + "?show=members", founder, phone=True)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_role("button", name="Import", exact=True).dblclick()
    page.get_by_role("link", name="See the standings").click()
    expect(page.get_by_role("row", name="DAK Jürgen")).to_contain_text("1400")
    page.goto("/officers/log/")
    expect(page.get_by_text("Founder, an officer, 1 result and a rating of 1250")).to_have_count(1)


def test_only_an_officers_upload_may_be_large(club, founder):
    def status(player, path, size):
        cookies = "; ".join(f"{name}={value}" for name, value in player.http.cookies.items())
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n"
        with socket.create_connection(("127.0.0.1", club.port), PATIENCE_SECONDS) as line:
            line.sendall(f"{head}Content-Length: {size}\r\n\r\n".encode())
            return int(line.makefile("rb").readline().split()[1])

    assert status(club.visitor(), UPLOAD, 300_000) == 413
    assert status(club.sign_up("Private"), UPLOAD, 300_000) == 413
    assert status(founder, "/ladders/new/", 300_000) == 413
    assert status(founder, UPLOAD, 33 * 2**20) == 413
    file = b"Nickname,Remarks\n" + b"".join(b"M%d,%s\n" % (n, b"x" * 9000) for n in range(100))
    token = {"X-CSRFToken": founder.http.cookies["csrftoken"]}
    assert founder.http.post(UPLOAD, files={"files": file}, headers=token).is_redirect
