"""One POST. `http.client` follows no redirect and asks no proxy, so it goes where it is told."""

import json
import socket
import ssl
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from threading import Timer
from urllib.parse import SplitResult

from fieldpost.club.environment import WEB_PORTS

TIMEOUT_SECONDS = 5
HEADERS = {"Content-Type": "application/json", "User-Agent": "Fieldpost"}


class Undelivered(Exception):
    """Why, in our own words: the other side's might repeat the address."""

    def __init__(self, why: str, *, may_pass: bool) -> None:
        super().__init__(why)
        self.may_pass = may_pass


def post(url: SplitResult, payload: Mapping[str, object]) -> None:
    try:
        status = _status(url, json.dumps(payload).encode())
    except ssl.SSLCertVerificationError:
        raise Undelivered("The host's certificate is not valid.", may_pass=True) from None
    except (OSError, HTTPException):
        raise Undelivered(
            "The host could not be reached, or did not answer.", may_pass=True
        ) from None
    if status in (408, 429) or status >= 500:
        raise Undelivered(f"The host is busy or out of order ({status}).", may_pass=True)
    if status in (401, 403, 404, 410):
        raise Undelivered(f"The host does not know this webhook ({status}).", may_pass=False)
    if status >= 400:
        raise Undelivered(
            f"The host refused the notice ({status}). Is the form right?", may_pass=False
        )
    if status >= 300:
        raise Undelivered(
            f"The host points elsewhere ({status}), which is not followed.", may_pass=False
        )


def _status(url: SplitResult, body: bytes) -> int:
    kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
    port = url.port or WEB_PORTS[url.scheme]
    with closing(kind(url.hostname or "", port, timeout=TIMEOUT_SECONDS)) as line:
        line.connect()
        # The timeout holds for each read, and an answer can come one byte at a time.
        alarm = Timer(TIMEOUT_SECONDS, _hang_up, [line.sock])
        alarm.daemon = True
        alarm.start()
        try:
            line.request("POST", url.path + (f"?{url.query}" if url.query else ""), body, HEADERS)
            with line.getresponse() as answer:
                return answer.status
        finally:
            alarm.cancel()


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
