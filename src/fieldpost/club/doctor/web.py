"""The public address, and what a reverse proxy does on the way."""

import json
import os
import secrets
import ssl
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import SplitResult, urlsplit

from django.conf import settings

from fieldpost.club import health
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
from fieldpost.club.environment import WEB_PORTS

FORGED_ADDRESS = "192.0.2.1"
"""Only ever written in a header, to see whether a visitor could hide behind it."""
FEW_DAYS = 10
LONGEST_EVENT = 4096
IF_STOPPED = "If the club or its proxy is stopped, start it. "


@dataclass(frozen=True)
class Visit:
    status: int
    seen: dict[str, str] | None
    """What this club says of the request. None if something else answered."""
    is_buffered: bool
    days_left: float | None
    """For the certificate."""


class Address:
    """One visit serves both checks."""

    def __init__(self) -> None:
        self._url = urlsplit(settings.CLUB_URL)
        self._host = self._url.hostname or ""
        self._visit: Visit | None = None

    def check(self) -> Iterator[Finding]:
        url = settings.CLUB_URL
        if not os.environ.get("FIELDPOST_URL"):
            yield note("It has none, so only this computer can use it. For one, set FIELDPOST_URL.")
            return
        if not settings.SIGNING_KEY:
            yield note(f"{url} cannot lead to the club until it is made. Start it, and ask again.")
            return
        try:
            self._visit = visit = _visit(self._url)
        except (OSError, HTTPException, UnicodeError) as error:
            port = self._url.port or WEB_PORTS[self._url.scheme]
            yield unreachable(error, self._host, port, "FIELDPOST_URL", IF_STOPPED)
            return
        if visit.seen is None:
            yield _someone_else(url, visit.status)
            return
        yield good(f"{url} leads to this club.")
        if visit.seen["url"] != url:
            yield fault(
                f"The running club takes {visit.seen['url']} for its address. Restart it with this "
                "FIELDPOST_URL."
            )
        if visit.seen["host"].lower() not in (self._url.netloc, self._url.netloc.rsplit(":", 1)[0]):
            yield fault(
                f"The club is asked for as {visit.seen['host']}. The proxy must pass Host on. In "
                "nginx: proxy_set_header Host $http_host;"
            )
        # Twice, since a busy computer can also read two events at once.
        if visit.is_buffered and _visit(self._url).is_buffered:
            yield fault(
                "Something on the way holds event streams back, so boards will not show new "
                "moves. In nginx: proxy_buffering off;"
            )
        else:
            yield good("Event streams come through at once.")

    def check_https(self) -> Iterator[Finding]:
        if self._url.scheme == "http" and is_loopback(self._host):
            yield note("It is off, which is safe for as long as the club stays on this computer.")
        elif self._url.scheme == "http":
            yield warning(
                "It is off, so passwords travel unencrypted. Put a reverse proxy in front, and "
                "give FIELDPOST_URL an https:// address."
            )
        elif not self._visit or self._visit.seen is None:
            yield note("It cannot be checked until the address leads to the club.")
        else:
            yield _certificate(self._visit.days_left or 0)
            yield from _forwarding(self._visit.seen)


def _someone_else(url: str, status: int) -> Finding:
    if status in (502, 503, 504):
        return fault(
            f"The proxy at {url} cannot reach the club (status {status}). Start the club, or "
            "point the proxy at its --host and --port."
        )
    if 300 <= status < 400:
        return fault(f"{url} only redirects. Set FIELDPOST_URL to the address where it leads.")
    return fault(
        f"Something answers at {url} (status {status}), but not this club. Check FIELDPOST_URL, "
        "--data, the name's DNS, and where the proxy leads."
    )


def _certificate(days: float) -> Finding:
    if days < FEW_DAYS:
        return warning(f"The certificate has {int(days)} whole days left. See that it is renewed.")
    return good(f"The certificate is valid for another {int(days):,} days.")


def _forwarding(seen: dict[str, str]) -> Iterator[Finding]:
    if seen["x-forwarded-proto"] == "https":
        yield good("The proxy says that a request came by HTTPS.")
    else:
        yield fault(
            "The proxy does not say that a request came by HTTPS. In nginx: proxy_set_header "
            "X-Forwarded-Proto $scheme;"
        )
    if seen["x-forwarded-for"].rpartition(",")[2].strip() in ("", FORGED_ADDRESS):
        yield fault(
            "The proxy does not add the visitor's address, which the rate limits go by. In nginx: "
            "proxy_set_header X-Forwarded-For $remote_addr;"
        )
    elif proxy := seen["unknown proxy"]:
        yield fault(
            f"The club does not know {proxy} for its proxy, so all visitors share one rate limit. "
            "Add that address to FIELDPOST_PROXIES."
        )
    else:
        yield good("The proxy adds the visitor's address.")


def _visit(url: SplitResult) -> Visit:
    nonce, days_left = secrets.token_hex(16), None
    headers = {
        health.PROBE: f"{nonce} {health.password('doctor', nonce)}",
        "Accept": "text/event-stream",
        "X-Forwarded-For": FORGED_ADDRESS,
    }
    kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
    with closing(kind(url.netloc, timeout=SECONDS_TO_WAIT)) as line:
        line.request("GET", health.PATH, headers=headers)
        if isinstance(line.sock, ssl.SSLSocket) and (certificate := line.sock.getpeercert()):
            ends = ssl.cert_time_to_seconds(str(certificate["notAfter"]))
            days_left = (ends - time.time()) / (24 * 60 * 60)
        with line.getresponse() as answer:
            seen, first = _event(answer), time.monotonic()
            if seen.get("password") != health.password("club", nonce):
                return Visit(answer.status, None, False, days_left)
            answer.read(LONGEST_EVENT)
            is_buffered = time.monotonic() - first < health.SECONDS_BETWEEN_EVENTS / 10
            return Visit(answer.status, seen, is_buffered, days_left)


def _event(answer: HTTPResponse) -> dict[str, str]:
    try:
        return dict(json.loads(answer.readline(LONGEST_EVENT).removeprefix(b"data: ")))
    except (ValueError, TypeError):
        return {}
