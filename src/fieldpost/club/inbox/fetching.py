"""Fetching mail by IMAP. A message is marked as done only after the desk has dealt with it."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from imaplib import IMAP4, IMAP4_SSL
from time import monotonic
from typing import Any

from django.db import connection

from fieldpost.club.environment import Mailbox
from fieldpost.club.guards import TooOften
from fieldpost.club.inbox.desk import Desk
from fieldpost.mailreading import MOST_BYTES

logger = logging.getLogger(__name__)

DONE = "$Fieldpost"
"""Our own mark, so that a host who looks into the mailbox does not hide a message by reading it."""
TIMEOUT_SECONDS = 30
MESSAGES_A_VISIT = 25
LONGEST_WAIT_SECONDS = 3600


@dataclass(frozen=True)
class _Setback:
    wait: float
    until: float


class Fetcher:
    def __init__(self, mailbox: Mailbox, desk: Desk) -> None:
        self._mailbox, self._desk = mailbox, desk
        self._setbacks: dict[str, _Setback] = {}
        self._trouble = ""

    def fetch(self) -> bool:
        """Hand over the oldest messages that wait, and say whether there may be more."""
        try:
            with signed_in(self._mailbox) as imap:
                more = self._visit(imap)
        except (OSError, IMAP4.error, UnicodeError) as error:
            self._report(str(error).replace(self._mailbox.password, "***") or "no answer")
            return False
        self._report("")
        return more

    def _visit(self, imap: IMAP4) -> bool:
        _answer(imap.select(f'"{self._mailbox.folder}"'))
        flags = imap.response("PERMANENTFLAGS")[1][0] or b""
        keeps_marks = rb"\*" in flags or DONE.encode() in flags
        wanted = ("UNKEYWORD", DONE) if keeps_marks else ("UNSEEN",)
        found = _answer(imap.uid("SEARCH", "UNDELETED", *wanted))
        waiting = sorted(b" ".join(filter(None, found)).decode().split(), key=int)
        self._setbacks = {uid: self._setbacks[uid] for uid in waiting if uid in self._setbacks}
        due = [
            u for u in waiting if u not in self._setbacks or self._setbacks[u].until <= monotonic()
        ]
        for uid in due[:MESSAGES_A_VISIT]:
            # Noted first, since a message can also be what makes the server hang up.
            self._set_back(uid)
            if self._hand_over(imap, uid):
                marks = rf"(\Seen {DONE})" if keeps_marks else r"(\Seen)"
                _answer(imap.uid("STORE", uid, "+FLAGS.SILENT", marks))
        return len(due) > MESSAGES_A_VISIT

    def _hand_over(self, imap: IMAP4, uid: str) -> bool:
        # One byte too many is enough for the reader to refuse it, and to know whom to tell.
        parts = _answer(imap.uid("FETCH", uid, f"(BODY.PEEK[]<0.{MOST_BYTES + 1}>)"))
        raw = next((part[1] for part in parts if isinstance(part, tuple)), None)
        if raw is None:
            return False
        try:
            self._desk.receive([], raw)
        except TooOften:
            return False
        except Exception:
            logger.exception("Message %s in the mailbox failed, and will be tried again.", uid)
            connection.close()
            return False
        return True

    def _set_back(self, uid: str) -> None:
        last = self._setbacks.get(uid)
        wait = min(last.wait * 2, LONGEST_WAIT_SECONDS) if last else self._mailbox.every
        self._setbacks[uid] = _Setback(wait, monotonic() + wait)

    def _report(self, trouble: str) -> None:
        """An outage is logged when it begins and when it ends."""
        host = self._mailbox.host
        if trouble and trouble != self._trouble:
            logger.warning("Cannot fetch mail from %s: %s. Trying on.", host, trouble.rstrip("."))
        elif self._trouble and not trouble:
            logger.warning("Mail is being fetched from %s again.", host)
        self._trouble = trouble


@contextmanager
def signed_in(mailbox: Mailbox) -> Iterator[IMAP4]:
    # Left to itself, imaplib would accept any certificate.
    imap = (
        IMAP4_SSL(
            mailbox.host,
            mailbox.port,
            ssl_context=ssl.create_default_context(),
            timeout=TIMEOUT_SECONDS,
        )
        if mailbox.scheme == "imaps"
        else IMAP4(mailbox.host, mailbox.port, TIMEOUT_SECONDS)
    )
    try:
        if mailbox.scheme == "imap+starttls":
            imap.starttls(ssl.create_default_context())
        if "AUTH=PLAIN" in imap.capabilities:  # LOGIN can carry only ASCII
            imap.authenticate("PLAIN", lambda _: f"\0{mailbox.user}\0{mailbox.password}".encode())
        else:
            imap.login(mailbox.user, mailbox.password)
        yield imap
        imap.logout()
    finally:
        with suppress(OSError):
            imap.shutdown()


def _answer(response: tuple[str, list[Any]]) -> list[Any]:
    status, data = response
    if status != "OK":
        raise IMAP4.error(b" ".join(p for p in data if isinstance(p, bytes)).decode("latin-1"))
    return data
