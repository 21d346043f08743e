"""The settings that a host gives in the environment, checked. docs/hosting.md lists them."""

import errno
import re
import socket
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from email.utils import parseaddr
from typing import Self
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.mail.message import sanitize_address

SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
IMAP_PORTS = {"imap": 143, "imap+starttls": 143, "imaps": 993}
LISTENING_PORTS = {"smtp": 25, "lmtp": 24}
WEB_PORTS = {"http": 80, "https": 443}
HOST_NAME = r"[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*"
WEB_NAME = r"[a-z0-9-]+(?:\.[a-z0-9-]+)*"
"""Under any other, Django would answer every request with 400."""
LOG_LEVELS = ("error", "warning", "info", "debug")
SETTINGS = (
    "DATABASE_URL",
    "FIELDPOST_IMAP",
    "FIELDPOST_IMAP_SECONDS",
    "FIELDPOST_LOG",
    "FIELDPOST_MAIL_FROM",
    "FIELDPOST_MAIL_LISTEN",
    "FIELDPOST_PROXIES",
    "FIELDPOST_REPLY_ADDRESS",
    "FIELDPOST_SMTP",
    "FIELDPOST_URL",
    "FIELDPOST_WEBHOOK_HOSTS",
)
OWN_VARIABLES = ("FIELDPOST_DATA",)
"""By which a command tells the processes that it starts."""


class SetupError(Exception):
    """Why the club cannot start, and what to do about it."""


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)

    @classmethod
    def read(cls, text: str) -> Self:
        url = _split(text)
        if not url or not url.hostname or url.scheme not in SMTP_PORTS or _has_tail(url):
            # The value is not repeated, since it may hold a password.
            raise SetupError(
                "FIELDPOST_SMTP must look like smtp+starttls://user:password@mail.example.org:587, "
                "or start with smtps:// or smtp://. In a password, write / as %2F, ? as %3F and "
                "# as %23."
            )
        user, password = unquote(url.username or ""), unquote(url.password or "")
        return cls(url.scheme, url.hostname, url.port or SMTP_PORTS[url.scheme], user, password)


@dataclass(frozen=True)
class MailDoor:
    """Where the club itself listens for mail."""

    protocol: str
    host: str
    port: int

    @classmethod
    def read(cls, text: str) -> Self:
        url = _split(text)
        if (
            not url
            or not url.hostname
            or url.scheme not in LISTENING_PORTS
            or "@" in url.netloc
            or _has_tail(url)
        ):
            raise SetupError(
                "FIELDPOST_MAIL_LISTEN must look like smtp://0.0.0.0:25 or lmtp://127.0.0.1:2424, "
                "with no user and no path."
            )
        return cls(url.scheme, url.hostname, url.port or LISTENING_PORTS[url.scheme])

    def open(self) -> socket.socket:
        try:
            family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
            return socket.create_server((self.host, self.port), family=family)
        except (OSError, TypeError) as error:  # the second from a name that cannot be encoded
            taken = getattr(error, "errno", None) == errno.EADDRINUSE
            raise SetupError(
                f"Cannot listen for mail on {self.host}, port {self.port}: "
                f"{'the port is taken' if taken else error}. Check FIELDPOST_MAIL_LISTEN."
            ) from error


@dataclass(frozen=True)
class Mailbox:
    """Where the club fetches its mail."""

    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    folder: str
    every: int
    """How many seconds pass between two looks."""

    @classmethod
    def read(cls, text: str, seconds: str) -> Self:
        url = _split(text)
        if (
            not url
            or not (url.hostname and url.username and url.password)
            or url.scheme not in IMAP_PORTS
            or url.query
            or url.fragment
            or not unquote(url.netloc).isprintable()
            or not re.fullmatch(r"[ !#-?A-\[\]-~]*", unquote(url.path))
        ):
            raise SetupError(
                "FIELDPOST_IMAP must look like imaps://user:password@mail.example.org, or start "
                "with imap+starttls:// or imap://, and may end in /FOLDER, named in ASCII. In a "
                "password, write / as %2F, ? as %3F and # as %23."
            )
        if not re.fullmatch(r"[1-9][0-9]{0,3}", seconds):
            raise SetupError(
                f"FIELDPOST_IMAP_SECONDS must be a whole number from 1 to 9999, not {seconds!r}."
            )
        return cls(
            url.scheme,
            url.hostname,
            url.port or IMAP_PORTS[url.scheme],
            unquote(url.username),
            unquote(url.password),
            unquote(url.path).strip("/") or "INBOX",
            int(seconds),
        )


@dataclass(frozen=True)
class MailIn:
    reply_address: str = ""
    door: MailDoor | None = None
    mailbox: Mailbox | None = None

    @classmethod
    def read(cls, variables: Mapping[str, str]) -> Self:
        address = variables.get("FIELDPOST_REPLY_ADDRESS", "").strip().lower()
        listen, imap = variables.get("FIELDPOST_MAIL_LISTEN"), variables.get("FIELDPOST_IMAP")
        if not (address or listen or imap):
            return cls()
        seconds = variables.get("FIELDPOST_IMAP_SECONDS") or "30"
        door = MailDoor.read(listen) if listen else None
        mailbox = Mailbox.read(imap, seconds) if imap else None
        if not re.fullmatch(rf"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*@{HOST_NAME}", address):
            raise SetupError(
                "FIELDPOST_REPLY_ADDRESS must be the plain address that replies go to, with no + "
                f"in it, such as play@club.example.org, not {address!r}."
            )
        if not (door or mailbox):
            raise SetupError(
                "FIELDPOST_REPLY_ADDRESS must come with FIELDPOST_MAIL_LISTEN or FIELDPOST_IMAP, "
                "or nobody would read the replies."
            )
        return cls(address, door, mailbox)


def origin(url: SplitResult) -> str:
    """Scheme, host and port, spelt in one way only."""
    host = f"[{url.hostname}]" if ":" in (url.hostname or "") else url.hostname
    port = "" if url.port in (None, WEB_PORTS.get(url.scheme)) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def _webhook_origins(text: str) -> tuple[str, ...]:
    origins = []
    for entry in text.replace(",", " ").split():
        url = _split(entry if "://" in entry else f"https://{entry}")
        if (
            not url
            or url.scheme not in WEB_PORTS
            or not re.fullmatch(rf"{HOST_NAME}|[0-9a-f:]+", url.hostname or "")
            or "@" in url.netloc
            or _has_tail(url)
        ):
            # The entry is not repeated, since a webhook's whole address is a secret.
            raise SetupError(
                "FIELDPOST_WEBHOOK_HOSTS must list hosts with no path and no *, such as "
                "'discord.com, hooks.slack.com, http://chat.example.org:8065'."
            )
        origins.append(origin(url))
    return tuple(dict.fromkeys(origins))


@dataclass(frozen=True)
class Environment:
    url: str
    host: str
    mail_server: MailServer | None
    mail_from: str
    mail_in: MailIn
    webhook_origins: tuple[str, ...]
    log_level: str

    @classmethod
    def read(cls, variables: Mapping[str, str]) -> Self:
        address = variables.get("FIELDPOST_URL") or "http://localhost"
        url = _split(address)
        if (
            not url
            or not url.hostname
            or url.scheme not in ("http", "https")
            or "@" in url.netloc
            or _has_tail(url)
        ):
            raise SetupError(
                "FIELDPOST_URL must be the club's address with no path, such as "
                f"https://club.example.org, not {address!r}."
            )
        if ":" not in url.hostname and not re.fullmatch(WEB_NAME, url.hostname):
            raise SetupError(
                "FIELDPOST_URL must name one host, in letters from a to z, digits and hyphens with "
                f"dots between them, not {url.hostname!r}. Write a name with other letters in its "
                "xn-- form."
            )
        smtp = variables.get("FIELDPOST_SMTP")
        server = MailServer.read(smtp) if smtp else None
        sender = variables.get("FIELDPOST_MAIL_FROM") or ("" if server else "club@localhost")
        if not _can_send_as(sender):
            raise SetupError(
                "FIELDPOST_MAIL_FROM must be the one address that the club's mail comes from, such "
                f"as 'Fieldpost <club@example.org>', not {sender!r}. A name with punctuation in it "
                "needs double quotes around it."
            )
        return cls(
            f"{url.scheme}://{url.netloc.lower()}",
            url.hostname,
            server,
            sender,
            MailIn.read(variables),
            _webhook_origins(variables.get("FIELDPOST_WEBHOOK_HOSTS", "")),
            _log_level(variables.get("FIELDPOST_LOG") or "info"),
        )


def _can_send_as(sender: str) -> bool:
    """A letter is written with the change that it tells of, so a bad sender would stop all play."""
    try:
        sanitize_address(sender, "utf-8")
    except ValueError:
        return False
    plain = re.fullmatch(r'[^\s@<>"]+@[^\s@<>"]+', parseaddr(sender)[1])
    return bool(plain) and sender.isprintable()


def _log_level(text: str) -> str:
    if (level := text.strip().lower()) not in LOG_LEVELS:
        raise SetupError(f"FIELDPOST_LOG must be one of {', '.join(LOG_LEVELS)}, not {text!r}.")
    return level


def misspelt(variables: Mapping[str, str]) -> list[str]:
    """A sentence for each variable that looks like one of ours, and is not."""
    by_ending = {name.removeprefix("FIELDPOST_"): name for name in SETTINGS}
    sentences = []
    for name in sorted(set(variables) - {*SETTINGS, *OWN_VARIABLES}):
        if name.upper().startswith("FIELDPOST_"):
            near = get_close_matches(name.upper().removeprefix("FIELDPOST_"), by_ending, 1, 0.55)
            advice = f"Did you mean {by_ending[near[0]]}?" if near else "Take it out."
            sentences.append(f"{name} is not a setting, and has no effect. {advice}")
    return sentences


def _split(text: str) -> SplitResult | None:
    try:
        url = urlsplit(text.strip())
        return None if url.port == 0 else url
    except ValueError:
        return None


def _has_tail(url: SplitResult) -> bool:
    return bool(url.path.strip("/") or url.query or url.fragment)
