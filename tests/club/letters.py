"""Reading the outbox as a mail program would."""

import email
import email.policy
import re
from email.message import EmailMessage
from unittest.mock import patch

from fieldpost import atlas
from fieldpost.club.correspondence import reports
from fieldpost.club.mail.delivery import deliver_next
from fieldpost.club.mail.models import Letter


def opened(letter: Letter) -> EmailMessage:
    return email.message_from_bytes(bytes(letter.message), policy=email.policy.default)


def letters_to(address: str, subject: str = "") -> list[EmailMessage]:
    letters = Letter.objects.filter(recipient=address, subject__contains=subject)
    return [opened(letter) for letter in letters.order_by("pk")]


def text_of(letter: EmailMessage) -> str:
    return letter.get_body("plain").get_content().replace("\r\n", "\n")


def html_of(letter: EmailMessage) -> str:
    return letter.get_body("html").get_content().replace("\r\n", "\n")


def link_in(letter: EmailMessage) -> str:
    return re.search(r"http\S+", text_of(letter))[0]


def write_reports() -> None:
    """Those that are due. A real map takes long to draw, so each is only its caption."""
    with patch.object(atlas, "draw_png", lambda *chart, **_: chart[3].encode()):
        while reports.write_next():
            pass
    reports._drawn.cache_clear()


def deliver_all() -> None:
    while deliver_next():
        pass
