import pytest

from fieldpost.club.environment import (
    Environment,
    Mailbox,
    MailDoor,
    MailIn,
    MailServer,
    SetupError,
)
from fieldpost.club.folder import DataFolder

SENDER = {"FIELDPOST_MAIL_FROM": "Fieldpost <club@example.org>"}


@pytest.mark.parametrize(
    ("text", "server"),
    [
        ("smtp://localhost", MailServer("smtp", "localhost", 25, "", "")),
        ("smtps://me:pw@example.org:2465", MailServer("smtps", "example.org", 2465, "me", "pw")),
        (
            "smtp+starttls://me@example.org:a%2Fb@example.org",
            MailServer("smtp+starttls", "example.org", 587, "me@example.org", "a/b"),
        ),
    ],
)
def test_a_mail_server_is_one_address(text, server):
    assert Environment.read(SENDER | {"FIELDPOST_SMTP": text}).mail_server == server


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FIELDPOST_URL", "club.example.org"),
        ("FIELDPOST_URL", "https://example.org/club"),
        ("FIELDPOST_URL", "http://example.org:port"),
        ("FIELDPOST_URL", "http://[::1"),
        ("FIELDPOST_URL", "https://my_club.example.org"),
        ("FIELDPOST_URL", "https://klüb.example.org"),
        ("FIELDPOST_URL", "https://example.org,www.example.org"),
        ("FIELDPOST_URL", "https://example.org."),
        ("FIELDPOST_SMTP", "mail.example.org"),
        ("FIELDPOST_SMTP", "smtp://me:hunter2/@example.org"),
        ("FIELDPOST_MAIL_FROM", "the club"),
        ("FIELDPOST_MAIL_FROM", "A&A: the club <club@example.org>"),
        ("FIELDPOST_MAIL_FROM", "'Fieldpost <club@example.org>'"),
        ("FIELDPOST_MAIL_FROM", '"Fieldpost <club@example.org>"'),
        ("FIELDPOST_MAIL_FROM", "Fieldpost club@example.org"),
        ("FIELDPOST_MAIL_FROM", "club@example.org, other@example.org"),
        ("FIELDPOST_MAIL_FROM", "club@example.org\nBcc: other@example.org"),
    ],
)
def test_a_bad_setting_is_named_and_a_password_is_not(name, value):
    with pytest.raises(SetupError, match=f"^{name} must") as raised:
        Environment.read(SENDER | {name: value})
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("name", ['"A&A: the club"', "St. Paul's Club", "Klüb", ""])
def test_a_sender_may_have_any_name(name):
    sender = f"{name} <club@example.org>"
    assert Environment.read({"FIELDPOST_MAIL_FROM": sender}).mail_from == sender


def test_a_mail_server_needs_a_sender():
    with pytest.raises(SetupError, match="FIELDPOST_MAIL_FROM"):
        Environment.read({"FIELDPOST_SMTP": "smtp://localhost"})


def test_a_lost_or_damaged_signing_key_is_not_quietly_replaced(tmp_path):
    folder = DataFolder(tmp_path)
    folder.prepare()
    folder.database.write_bytes(b"games")
    folder.signing_key.path.write_text("abcd")
    with pytest.raises(SetupError, match=r"signing\.key is damaged"):
        folder.prepare()
    folder.signing_key.path.unlink()
    with pytest.raises(SetupError, match=r"signing\.key is missing"):
        folder.prepare()


REPLIES = {"FIELDPOST_REPLY_ADDRESS": "Play@example.org"}


def test_the_ways_in_for_mail():
    ways = {
        "FIELDPOST_MAIL_LISTEN": "lmtp://[::1]:2424",
        "FIELDPOST_IMAP": "imaps://play@example.org:a%2Fb@mail.example.org/Club",
    }
    assert Environment.read({}).mail_in == MailIn("", None, None)
    assert Environment.read(REPLIES | ways).mail_in == MailIn(
        "play@example.org",
        MailDoor("lmtp", "::1", 2424),
        Mailbox("imaps", "mail.example.org", 993, "play@example.org", "a/b", "Club", 30),
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FIELDPOST_REPLY_ADDRESS", ""),
        ("FIELDPOST_REPLY_ADDRESS", "play+club@example.org"),
        ("FIELDPOST_MAIL_LISTEN", "2525"),
        ("FIELDPOST_MAIL_LISTEN", "smtp://me:hunter2@127.0.0.1"),
        ("FIELDPOST_IMAP", "imaps://example.org"),
        ("FIELDPOST_IMAP", "imaps://me:12/hunter2@example.org"),
        ("FIELDPOST_IMAP", "imaps://me:hunter2%0A@example.org"),
        ("FIELDPOST_IMAP", "pop3://me:hunter2@example.org"),
        ("FIELDPOST_IMAP_SECONDS", "0"),
        ("FIELDPOST_WEBHOOK_HOSTS", "*.example.org"),
        ("FIELDPOST_WEBHOOK_HOSTS", "https://example.org/hooks/hunter2"),
    ],
)
def test_a_bad_setting_for_replies_or_webhooks_is_named(name, value):
    with pytest.raises(SetupError, match=f"^{name} must") as raised:
        Environment.read(REPLIES | {"FIELDPOST_IMAP": "imap://a:b@example.org", name: value})
    assert "hunter2" not in str(raised.value)


def test_a_reply_address_needs_a_way_in():
    with pytest.raises(SetupError, match="nobody would read"):
        Environment.read(REPLIES)


def test_webhook_hosts_are_https_unless_they_say_otherwise():
    hosts = {"FIELDPOST_WEBHOOK_HOSTS": "Chat.example.org:443, http://[::1]:8065/"}
    origins = ("https://chat.example.org", "http://[::1]:8065")
    assert Environment.read(hosts).webhook_origins == origins
