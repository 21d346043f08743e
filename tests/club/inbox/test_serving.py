"""The ways in, as `fieldpost serve` opens them."""

import smtplib
import socket
import subprocess
from urllib.parse import unquote

import pytest

from tests.club.correspondence.postbox import REPLY_ADDRESS, reply
from tests.club.inbox.dovecot import PASSWORD
from tests.club.server import FIELDPOST, PATIENCE_SECONDS, Club, environment, eventually, free_port

TURN = "Purchases: 8 inf\nPlacing: 8 inf in Germany\nDone\n\nSent from my phone"


@pytest.mark.costly
def test_a_turn_is_taken_from_a_real_mailbox(tmp_path, dovecot, account):
    door = free_port()
    settings = {
        "FIELDPOST_REPLY_ADDRESS": REPLY_ADDRESS,
        "FIELDPOST_IMAP": account.url("imaps"),
        "FIELDPOST_IMAP_SECONDS": "1",
        "FIELDPOST_MAIL_LISTEN": f"lmtp://127.0.0.1:{door}",
        "SSL_CERT_FILE": str(dovecot.certificate),
    }
    with Club(tmp_path / "data", settings=settings) as club:
        axis, allies = club.sign_up("Panzer"), club.sign_up("Katyusha")
        game = club.open_game(axis, allies)
        allies.order(game, "Done")
        turn = reply(club.mail_to(axis, f"Game {game}"), TURN, axis.email)
        account.deliver(b"\xff\xfe not a mail", turn.as_bytes())
        eventually(lambda: account.unread() == 0, "the mailbox to be read")
        played = axis.state(game)
        assert played["status"].startswith("Round 1, UK")
        assert "8 inf in Germany" in axis.http.get(f"/games/{game}/record.txt").text

        with smtplib.LMTP("127.0.0.1", door, "test") as lmtp:
            lmtp.send_message(turn)
        assert axis.state(game) == played
        assert club.stop() == 0
        assert "Traceback" not in club.output
        assert PASSWORD not in unquote(club.output)


@pytest.mark.costly
@pytest.mark.parametrize("is_the_webs", [False, True])
def test_a_taken_port_stops_the_start(tmp_path, is_the_webs):
    web = free_port()
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = web if is_the_webs else other.getsockname()[1]
        ended = subprocess.run(
            [FIELDPOST, "serve", "--data", tmp_path / "data", "--port", str(web)],
            env=environment(
                FIELDPOST_REPLY_ADDRESS=REPLY_ADDRESS,
                FIELDPOST_MAIL_LISTEN=f"smtp://127.0.0.1:{port}",
            ),
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
    assert ended.returncode
    assert "FIELDPOST_MAIL_LISTEN" in ended.stderr
    assert str(port) in ended.stderr
    assert "Traceback" not in ended.stderr
