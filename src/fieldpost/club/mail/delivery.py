"""Taking letters from the outbox to the mail server, or to a folder if there is none."""

import logging
from datetime import timedelta
from smtplib import SMTP, SMTPRecipientsRefused
from typing import cast

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.utils import timezone

from fieldpost.club.environment import MailServer
from fieldpost.club.mail.models import Letter

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=5)
CLAIM = timedelta(minutes=5)
SMTP_TIMEOUT_SECONDS = 20


def deliver_next() -> bool:
    """Try the letter that has been due longest, and say whether there was one."""
    now = timezone.now()
    letter = Letter.objects.filter(due_at__lte=now).order_by("due_at", "pk").first()
    if letter is None:
        return False
    row = Letter.objects.filter(pk=letter.pk)
    # Of several workers, one wins this update. If it dies, the letter falls due again.
    if not row.filter(due_at=letter.due_at).update(due_at=now + CLAIM):
        return True
    try:
        if settings.MAIL_SERVER:
            _send(letter, settings.MAIL_SERVER)
        else:
            _write_to_folder(letter)
    except (OSError, ValueError) as error:
        hopeless = _is_final(error) or now - letter.written_at > GIVE_UP_AFTER
        wait = min(FIRST_RETRY * 2 ** min(letter.attempts, 10), LONGEST_RETRY)
        due_at = None if hopeless else timezone.now() + wait
        row.update(due_at=due_at, attempts=letter.attempts + 1, last_error=str(error))
        plan = "Giving up" if hopeless else f"Trying again in {wait}"
        logger.warning("Could not deliver mail to %s: %s. %s.", letter.recipient, error, plan)
    else:
        row.delete()
    return True


def _is_final(error: Exception) -> bool:
    """Only a refused recipient is: the host can mend a wrong password or sender."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return False


def _send(letter: Letter, server: MailServer) -> None:
    with EmailBackend(
        host=server.host,
        port=server.port,
        username=server.user,
        password=server.password,
        use_tls=server.scheme == "smtp+starttls",
        use_ssl=server.scheme == "smtps",
        timeout=SMTP_TIMEOUT_SECONDS,
    ) as backend:
        sender = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
        recipient = sanitize_address(letter.recipient, "utf-8")
        cast(SMTP, backend.connection).sendmail(sender, [recipient], bytes(letter.message))


def _write_to_folder(letter: Letter) -> None:
    folder = settings.DATA_FOLDER.mail
    folder.mkdir(exist_ok=True)
    draft = folder / f"{letter.written_at:%Y%m%d-%H%M%S}-{letter.pk:06}.part"
    draft.write_bytes(letter.message)
    draft.replace(draft.with_suffix(".eml"))
