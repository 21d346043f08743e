import pytest

from fieldpost.club.environment import Mailbox
from fieldpost.club.inbox import fetching
from fieldpost.club.inbox.fetching import Fetcher

ONE, TWO, POISON = (b"Subject: x\r\n\r\n%s\r\n" % body for body in (b"one", b"two", b"poison"))


def fetcher(url, tray):
    return Fetcher(Mailbox.read(url, "30"), tray)


@pytest.mark.parametrize("scheme", ["imap", "imap+starttls", "imaps"])
def test_each_message_is_fetched_once_and_in_order(scheme, dovecot, account, tray, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate))
    account.deliver(ONE, TWO)
    for _restart in range(2):
        assert not fetcher(account.url(scheme), tray).fetch()
    assert tray.received == [([], ONE), ([], TWO)]
    assert account.unread() == 0


@pytest.mark.parametrize("scheme", ["imap+starttls", "imaps"])
def test_an_unknown_certificate_is_refused(scheme, account, tray, caplog):
    account.deliver(ONE)
    fetcher(account.url(scheme), tray).fetch()
    assert not tray.received
    assert "certificate verify failed" in caplog.text


def test_a_message_that_the_host_has_read_is_still_fetched(account, tray):
    account.deliver(ONE, flags=r"\Seen")
    fetcher(account.url(), tray).fetch()
    assert tray.received == [([], ONE)]


def test_a_message_that_fails_waits_and_holds_up_no_other(account, tray, monkeypatch):
    account.deliver(POISON, ONE)
    errand = fetcher(account.url(), tray)
    errand.fetch()
    tray.fails_on = b"nothing now"
    errand.fetch()
    assert (tray.received, account.unread()) == ([([], ONE)], 1)
    later = fetching.monotonic() + 31
    monkeypatch.setattr(fetching, "monotonic", lambda: later)
    errand.fetch()
    assert (tray.received[1:], account.unread()) == ([([], POISON)], 0)


def test_a_full_mailbox_is_taken_in_portions(account, tray):
    account.deliver(*[ONE] * (fetching.MESSAGES_A_VISIT + 1))
    errand = fetcher(account.url(), tray)
    assert [errand.fetch(), errand.fetch()] == [True, False]
    assert len(tray.received) == fetching.MESSAGES_A_VISIT + 1


def test_only_the_start_of_a_huge_message_is_fetched(account, tray, monkeypatch):
    monkeypatch.setattr(fetching, "MOST_BYTES", 100)
    account.deliver(ONE * 50)
    fetcher(account.url(), tray).fetch()
    assert tray.received == [([], (ONE * 50)[:101])]


def test_an_outage_is_logged_once_and_loses_nothing(dovecot, account, tray, caplog):
    account.deliver(ONE)
    errand = fetcher(account.url(), tray)
    dovecot.stop()
    try:
        assert [errand.fetch(), errand.fetch()] == [False, False]
    finally:
        dovecot.start()
    errand.fetch()
    assert tray.received == [([], ONE)]
    began, ended = caplog.messages
    assert began.startswith("Cannot fetch mail")
    assert ended.endswith("again.")


def test_a_wrong_password_or_folder_is_logged_without_the_password(account, tray, caplog):
    fetcher(account.url(password="hunter2"), tray).fetch()
    fetcher(f"{account.url()}/Old Games", tray).fetch()
    assert "Authentication failed" in caplog.text
    assert "Old Games" in caplog.text
    assert "hunter2" not in caplog.text
    assert "Grüße" not in caplog.text
