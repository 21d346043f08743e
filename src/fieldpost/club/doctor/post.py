"""Mail, out and in."""

import errno
import smtplib
import socket
from collections.abc import Iterator
from contextlib import suppress
from imaplib import IMAP4
from typing import cast

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.message import sanitize_address

from fieldpost.club.doctor.findings import (
    SECONDS_TO_WAIT,
    Finding,
    fault,
    good,
    is_loopback,
    note,
    unreachable,
    warning,
)
from fieldpost.club.environment import Mailbox, MailDoor, MailServer, SetupError
from fieldpost.club.inbox.fetching import signed_in
from fieldpost.club.mail.delivery import backend_for

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
TEST_LETTER = "This is a test from `fieldpost doctor`. The club's mail gets through.\n"


def check_out(recipient: str | None) -> Iterator[Finding]:
    server = settings.MAIL_SERVER
    if not server:
        yield (fault if recipient else note)(
            f"No letter is sent: they are kept in {settings.DATA_FOLDER.mail}. To send them, set "
            "FIELDPOST_SMTP and FIELDPOST_MAIL_FROM."
        )
        return
    backend = backend_for(server, SECONDS_TO_WAIT)
    try:
        backend.open()
        how = "without encryption" if server.scheme == "smtp" else "over TLS"
        accepts = f", and accepts {server.user}" if server.user and server.password else ""
        yield good(f"{server.host} answers on port {server.port} {how}{accepts}.")
        yield _try_sending(cast(smtplib.SMTP, backend.connection), recipient)
    except (OSError, ValueError) as error:
        yield _smtp_fault(error, server)
    finally:
        with suppress(OSError):
            backend.close()
    if server.scheme == "smtp" and not is_loopback(server.host):
        yield warning("Letters hold reply addresses. Encrypt them: smtp+starttls:// or smtps://")


def _try_sending(smtp: smtplib.SMTP, recipient: str | None) -> Finding:
    sender = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
    if recipient:
        letter = EmailMessage("A test from Fieldpost", TEST_LETTER, sender, [recipient]).message()
        smtp.sendmail(sender, sanitize_address(recipient, "utf-8"), letter.as_bytes(linesep="\r\n"))
        return good(f"It has taken a test letter to {recipient}. Look for it, among the spam too.")
    smtp.ehlo_or_helo_if_needed()
    code, words = smtp.mail(sender)
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, words, sender)
    return good(f"It takes mail from {settings.DEFAULT_FROM_EMAIL}. --mail-to sends a test.")


def _smtp_fault(error: Exception, server: MailServer) -> Finding:
    match error:
        case smtplib.SMTPAuthenticationError():
            return fault(
                f"{server.host} refuses the password of {server.user}. Check both in "
                "FIELDPOST_SMTP, where /, ?, # and % must be percent-encoded."
            )
        case smtplib.SMTPNotSupportedError():
            return fault(
                f"{server.host} lacks what FIELDPOST_SMTP asks for: {str(error).rstrip('.')}. Try "
                "smtp+starttls:// on port 587, or smtps:// on 465."
            )
        case smtplib.SMTPSenderRefused():
            return fault(
                f"{server.host} refuses the sender: {_said(error.smtp_code, error.smtp_error)}. "
                "Check FIELDPOST_MAIL_FROM, and that FIELDPOST_SMTP has a user who may send as it."
            )
        case smtplib.SMTPRecipientsRefused():
            said = _said(*next(iter(error.recipients.values())))
            return fault(
                f"{server.host} refuses the recipient: {said}. Check the address, and that the "
                "server relays for the user in FIELDPOST_SMTP."
            )
        case smtplib.SMTPDataError():
            said = _said(error.smtp_code, error.smtp_error)
            return fault(f"{server.host} refuses the letter: {said}. Ask whoever runs it.")
        case UnicodeEncodeError() if not (server.user + server.password).isascii():
            return fault("The user and password in FIELDPOST_SMTP must be ASCII. Choose others.")
    return unreachable(error, server.host, server.port, "FIELDPOST_SMTP")


def _said(code: int, words: bytes | str) -> str:
    return f"{code} {words.decode('latin-1') if isinstance(words, bytes) else words}".rstrip(".")


def check_in() -> Iterator[Finding]:
    if not settings.REPLY_ADDRESS:
        yield note(
            "Nobody can play by mail. For that, set FIELDPOST_REPLY_ADDRESS, with FIELDPOST_IMAP "
            "or FIELDPOST_MAIL_LISTEN."
        )
        return
    if door := settings.MAIL_DOOR:
        yield _check_door(door)
    if mailbox := settings.MAILBOX:
        yield _check_mailbox(mailbox)
        if mailbox.scheme == "imap" and not is_loopback(mailbox.host):
            yield warning(
                "The mailbox's password is not encrypted. Use imaps:// in FIELDPOST_IMAP."
            )
    if not settings.MAIL_SERVER:
        yield warning("Players get no letters to reply to. Set FIELDPOST_SMTP.")


def _check_door(door: MailDoor) -> Finding:
    place = f"{door.host}, port {door.port}"
    try:
        door.open().close()
    except SetupError as error:
        if getattr(error.__cause__, "errno", None) != errno.EADDRINUSE:
            return fault(str(error))
    else:
        return note(f"Nothing listens on {place}. The club will, once it is started with it.")
    address = (LOOPBACK_FOR.get(door.host, door.host), door.port)
    with suppress(OSError), socket.create_connection(address, SECONDS_TO_WAIT) as line:
        if line.recv(1000).rstrip().endswith(b" Fieldpost"):
            return good(f"The club listens for {door.protocol.upper()} on {place}.")
    return fault(f"Another program has {place}. Stop it, or change FIELDPOST_MAIL_LISTEN.")


def _check_mailbox(mailbox: Mailbox) -> Finding:
    try:
        with signed_in(mailbox) as imap:
            status, _ = imap.select(f'"{mailbox.folder}"', readonly=True)
    except (OSError, UnicodeError, IMAP4.abort) as error:
        return unreachable(error, mailbox.host, mailbox.port, "FIELDPOST_IMAP")
    except IMAP4.error as error:
        said = str(error).replace(mailbox.password, "***").rstrip(".")
        return fault(
            f"{mailbox.host} does not let {mailbox.user} in: {said}. Check the scheme, user and "
            "password in FIELDPOST_IMAP, where /, ?, # and % must be percent-encoded."
        )
    if status != "OK":
        return fault(f"The mailbox has no folder {mailbox.folder}. Check FIELDPOST_IMAP's end.")
    return good(f"{mailbox.host} lets {mailbox.user} in, and has the folder {mailbox.folder}.")
