"""The settings that a host gives in the environment, checked. docs/hosting.md lists them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import parseaddr
from typing import Self
from urllib.parse import SplitResult, unquote, urlsplit

SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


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
class Environment:
    url: str
    host: str
    mail_server: MailServer | None
    mail_from: str

    @classmethod
    def read(cls, variables: Mapping[str, str]) -> Self:
        address = variables.get("FIELDPOST_URL") or "http://localhost"
        url = _split(address)
        if (
            not url
            or not url.hostname
            or url.scheme not in ("http", "https")
            or url.username
            or _has_tail(url)
        ):
            raise SetupError(
                "FIELDPOST_URL must be the club's address with no path, such as "
                f"https://club.example.org, not {address!r}."
            )
        smtp = variables.get("FIELDPOST_SMTP")
        server = MailServer.read(smtp) if smtp else None
        sender = variables.get("FIELDPOST_MAIL_FROM") or ("" if server else "club@localhost")
        if "@" not in parseaddr(sender)[1] or not sender.isprintable():
            raise SetupError(
                "FIELDPOST_MAIL_FROM must be the address that the club's mail comes from, such as "
                f"'Fieldpost <club@example.org>', not {sender!r}."
            )
        return cls(f"{url.scheme}://{url.netloc.lower()}", url.hostname, server, sender)


def _split(text: str) -> SplitResult | None:
    try:
        url = urlsplit(text.strip())
        return None if url.port == 0 else url
    except ValueError:
        return None


def _has_tail(url: SplitResult) -> bool:
    return bool(url.path.strip("/") or url.query or url.fragment)
