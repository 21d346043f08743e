"""Taking letters from the outbox to the mail server, or to a folder if there is none."""

import logging
import time
from contextlib import closing, suppress
from datetime import timedelta
from smtplib import SMTP, SMTPRecipientsRefused
from typing import cast

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.utils import timezone

from fieldpost.club.environment import MailServer
from fieldpost.club.mail.circulars import write_next_batch
from fieldpost.club.mail.models import Letter

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=5)
CLAIM = timedelta(minutes=5)
SMTP_TIMEOUT_SECONDS = 20
LETTERS_A_CONNECTION = 50
SECONDS_A_TURN = 1
"""After this long, the worker's other jobs get their turn."""


def deliver_next() -> bool:
    """Try the letters that have been due longest, and say whether there was anything to do."""
    due = Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    if not (letters := list(due[:LETTERS_A_CONNECTION])):
        # Only now, so that a letter to one member never queues behind a letter to all.
        return write_next_batch()
    deadline = time.monotonic() + SECONDS_A_TURN
    with closing(_Courier()) as courier:
        for letter in letters:
            _deliver(letter, courier)
            if time.monotonic() > deadline:
                break
    return True


def _deliver(letter: Letter, courier: "_Courier") -> None:
    now = timezone.now()
    row = Letter.objects.filter(pk=letter.pk)
    # Of several workers, one wins this update. If it dies, the letter falls due again.
    if not row.filter(due_at=letter.due_at).update(due_at=now + CLAIM):
        return
    try:
        if settings.MAIL_SERVER:
            courier.send(letter, settings.MAIL_SERVER)
        else:
            _write_to_folder(letter)
    except (OSError, ValueError) as error:
        courier.close()
        hopeless = _is_final(error) or now - letter.written_at > GIVE_UP_AFTER
        wait = min(FIRST_RETRY * 2 ** min(letter.attempts, 10), LONGEST_RETRY)
        due_at = None if hopeless else timezone.now() + wait
        row.update(due_at=due_at, attempts=letter.attempts + 1, last_error=str(error))
        plan = "Giving up" if hopeless else f"Trying again in {wait}"
        logger.warning("Could not deliver mail to %s: %s. %s.", letter.recipient, error, plan)
    else:
        row.delete()


def _is_final(error: Exception) -> bool:
    """Only a refused recipient is: the host can mend a wrong password or sender."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return False


def backend_for(server: MailServer, seconds: int = SMTP_TIMEOUT_SECONDS) -> EmailBackend:
    return EmailBackend(
        host=server.host,
        port=server.port,
        username=server.user,
        password=server.password,
        use_tls=server.scheme == "smtp+starttls",
        use_ssl=server.scheme == "smtps",
        timeout=seconds,
    )


class _Courier:
    """One connection to the mail server, opened by the first letter that needs it."""

    def __init__(self) -> None:
        self._backend: EmailBackend | None = None

    def send(self, letter: Letter, server: MailServer) -> None:
        if self._backend is None:
            self._backend = backend_for(server)
            self._backend.open()
        sender = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
        recipient = sanitize_address(letter.recipient, "utf-8")
        cast(SMTP, self._backend.connection).sendmail(sender, [recipient], bytes(letter.message))

    def close(self) -> None:
        backend, self._backend = self._backend, None
        # A letter that the server has taken is delivered, however it says goodbye.
        with suppress(OSError):
            if backend:
                backend.close()


def _write_to_folder(letter: Letter) -> None:
    folder = settings.DATA_FOLDER.mail
    folder.mkdir(exist_ok=True)
    draft = folder / f"{letter.written_at:%Y%m%d-%H%M%S}-{letter.pk:06}.part"
    draft.write_bytes(letter.message)
    draft.replace(draft.with_suffix(".eml"))
