"""A letter as the bytes that go to the mail server."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from email.header import Header
from email.message import EmailMessage
from email.parser import BytesParser
from email.policy import SMTP
from email.utils import format_datetime, make_msgid, parseaddr
from hashlib import sha256
from typing import cast

from django.conf import settings
from django.core.mail.message import sanitize_address
from django.utils import timezone

from fieldpost.club.mail.threads import Thread

LONGEST_LINE = 998
# Headers are set ready-made. Folding them again would encode a long List-Unsubscribe address,
# and decode whatever in a subject looks encoded.
POLICY = SMTP.clone(refold_source="none")


@dataclass(frozen=True)
class Picture:
    filename: str
    description: str
    png: bytes

    @property
    def content_id(self) -> str:
        """Some mail programs show one picture for all in a thread that have the same id."""
        return f"{sha256(self.png).hexdigest()[:20]}@{own_domain()}"


def own_domain() -> str:
    """For ids. The default would look up this computer's name, and give it away."""
    sender = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
    return parseaddr(sender)[1].rpartition("@")[2]


def seal(
    recipient: str,
    subject: str,
    text: str,
    html: str,
    unsubscribe_url: str = "",
    thread: Thread | None = None,
    picture: Picture | None = None,
) -> bytes:
    headers = {
        "From": sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8"),
        "To": sanitize_address(recipient, "utf-8"),
        "Subject": _encoded(subject),
        "Date": format_datetime(timezone.now()),
        "Message-ID": make_msgid(domain=own_domain()),
        "Auto-Submitted": "auto-generated",
        **(thread.headers if thread else {}),
    }
    if unsubscribe_url:
        headers["List-Unsubscribe"] = f"<{unsubscribe_url}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message = EmailMessage(POLICY)
    for name, value in headers.items():
        message.set_raw(name, value)
    message.set_content(text, cte=_transfer_encoding(text))
    message.add_alternative(html, subtype="html", cte=_transfer_encoding(html))
    if picture:
        page = cast(EmailMessage, message.get_body(("html",)))
        page.add_related(
            picture.png,
            "image",
            "png",
            cid=f"<{picture.content_id}>",
            filename=picture.filename,
            disposition="inline",
        )
    return message.as_bytes()


def text_of(sealed: bytes) -> str:
    body = _opened(sealed).get_body(("plain",))
    return str(body.get_content()) if body else ""


def reworded(sealed: bytes, change: Callable[[str], str]) -> bytes:
    """A letter with its subject and its texts changed, and all else as it was."""
    message = _opened(sealed)
    subject = str(message["Subject"])
    if (new := change(subject)) != subject:
        del message["Subject"]
        message.set_raw("Subject", _encoded(new))
        sealed = message.as_bytes()
    for part in message.walk():
        if part.get_content_maintype() == "text":
            text = part.get_content()
            if (new := change(text)) != text:
                part.set_content(new, part.get_content_subtype(), cte=_transfer_encoding(new))
                sealed = message.as_bytes()
    return sealed


def _opened(sealed: bytes) -> EmailMessage:
    return BytesParser(EmailMessage, policy=POLICY).parsebytes(sealed)


def _encoded(subject: str) -> str:
    plain = subject.isascii() and not re.search(r"=\?|\S{60}", subject)
    return Header(subject, "us-ascii" if plain else "utf-8", header_name="Subject").encode()


def _transfer_encoding(content: str) -> str:
    """Lines stay whole where they can, so that a link can be copied from the mail folder."""
    if any(len(line) > LONGEST_LINE for line in content.encode().splitlines()):
        return "quoted-printable"
    return "7bit" if content.isascii() else "8bit"
