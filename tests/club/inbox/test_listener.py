import smtplib
import socket
from contextlib import ExitStack, contextmanager

import pytest

from fieldpost.club.inbox import listener
from fieldpost.club.inbox.listener import Listener
from fieldpost.mailreading import read

MAIL = b"Subject: x\r\n\r\nDone\r\n"
SENDER = "baron@example.org"


@contextmanager
def listening(tray, protocol="smtp"):
    door = socket.create_server(("127.0.0.1", 0))
    with Listener(door, protocol, "club.example.org", tray):
        yield door.getsockname()


def connect(address, kind=smtplib.SMTP):
    client = kind(*address, local_hostname="test")
    client.sock.settimeout(60)
    return client


@pytest.fixture
def smtp(tray):
    with listening(tray) as address, connect(address) as client:
        yield client


def test_only_the_clubs_own_addresses_are_taken(smtp, tray):
    refused = smtp.sendmail(SENDER, [tray.address, "stranger@example.org"], MAIL)
    assert refused["stranger@example.org"][0] == 550
    assert tray.received == [([tray.address], f"Return-Path: <{SENDER}>\r\n".encode() + MAIL)]


def test_a_bounce_is_known_by_its_empty_sender(smtp, tray):
    smtp.sendmail("", [tray.address], MAIL)
    assert read(tray.received[0][1]).automatic


def test_a_fault_tells_the_sender_to_try_again(smtp, tray):
    with pytest.raises(smtplib.SMTPDataError) as refused:
        smtp.sendmail(SENDER, [tray.address], MAIL + b"poison")
    assert refused.value.smtp_code == 451
    assert b"database" not in refused.value.smtp_error
    smtp.sendmail(SENDER, [tray.address], MAIL)
    assert len(tray.received) == 1


def test_a_fault_does_not_make_an_address_unknown(smtp, tray):
    tray.is_ours = lambda address: 1 / 0
    with pytest.raises(smtplib.SMTPRecipientsRefused) as refused:
        smtp.sendmail(SENDER, [tray.address], MAIL)
    assert refused.value.recipients[tray.address][0] == 451


def test_a_long_line_is_taken_and_a_huge_mail_is_not(tray, monkeypatch):
    monkeypatch.setattr(listener, "MOST_BYTES", 10_000)
    with listening(tray) as address, connect(address) as smtp:
        smtp.sendmail(SENDER, [tray.address], MAIL + b"x" * 5_000)
        smtp.mail(SENDER)
        smtp.rcpt(tray.address)
        assert smtp.data(MAIL * 1_000)[0] == 552
    assert len(tray.received) == 1


@pytest.mark.parametrize(("body", "code"), [(b"", 250), (b"poison", 451)])
def test_lmtp_answers_for_each_recipient(tray, body, code):
    with listening(tray, "lmtp") as address, connect(address, smtplib.LMTP) as lmtp:
        lmtp.ehlo()
        lmtp.mail(SENDER)
        for _ in range(2):
            lmtp.rcpt(tray.address)
        assert [lmtp.data(MAIL + body)[0], lmtp.getreply()[0]] == [code, code]
        assert lmtp.rcpt(tray.address)[0] == 503


def test_one_connection_too_many_is_told_to_come_back(tray, monkeypatch):
    monkeypatch.setattr(listener, "MOST_CONNECTIONS", 1)
    with (
        listening(tray) as address,
        connect(address),
        pytest.raises(smtplib.SMTPConnectError, match="421"),
    ):
        connect(address)


def test_stopping_hangs_up_and_frees_the_port(tray):
    with ExitStack() as clients:
        with listening(tray) as address:
            idle = clients.enter_context(connect(address))
        assert idle.sock.recv(1) == b""
    socket.create_server(address).close()
