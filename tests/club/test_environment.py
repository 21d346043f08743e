import pytest

from fieldpost.club.environment import Environment, MailServer, SetupError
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
        ("FIELDPOST_SMTP", "mail.example.org"),
        ("FIELDPOST_SMTP", "smtp://me:hunter2/@example.org"),
        ("FIELDPOST_MAIL_FROM", "the club"),
        ("FIELDPOST_MAIL_FROM", "club@example.org\nBcc: other@example.org"),
    ],
)
def test_a_bad_setting_is_named_and_a_password_is_not(name, value):
    with pytest.raises(SetupError, match=f"^{name} must") as raised:
        Environment.read(SENDER | {name: value})
    assert "hunter2" not in str(raised.value)


def test_a_mail_server_needs_a_sender():
    with pytest.raises(SetupError, match="FIELDPOST_MAIL_FROM"):
        Environment.read({"FIELDPOST_SMTP": "smtp://localhost"})


def test_a_lost_or_damaged_signing_key_is_not_quietly_replaced(tmp_path):
    folder = DataFolder(tmp_path)
    folder.prepare()
    folder.signing_key.path.write_text("abcd")
    with pytest.raises(SetupError, match=r"signing\.key is damaged"):
        folder.prepare()
    folder.signing_key.path.unlink()
    with pytest.raises(SetupError, match=r"signing\.key is missing"):
        folder.prepare()
