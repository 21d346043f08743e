"""A member's mail program: it reads the club's letters, and replies as people do."""

import re
from email.message import EmailMessage
from email.utils import make_msgid

from fieldpost.club.correspondence import desk
from fieldpost.club.mail.models import Letter
from tests.club.letters import opened, text_of, write_reports

REPLY_ADDRESS = "play@club.example.org"


def reply(letter, text, sender, **headers):
    message = EmailMessage()
    usual = {
        "From": sender,
        "To": letter["Reply-To"],
        "Subject": f"Re: {letter['Subject']}",
        "Message-ID": make_msgid(domain="example.org"),
        "In-Reply-To": letter["Message-ID"],
        "References": f"{letter['References']} {letter['Message-ID']}",
    }
    for name, value in (usual | headers).items():
        if value:
            message[name] = value
    quote = "".join(f"> {line}\n" for line in text_of(letter).splitlines())
    text = text.replace(" / ", "\n")
    message.set_content(f"{text}\n\nOn Monday, {letter['From']} wrote:\n{quote}")
    return message


def picture_in(letter):
    parts = (part for part in letter.walk() if part.get_content_type() == "image/png")
    return next((part.get_content() for part in parts), None)


def lines_under(letter, words):
    """The indented lines that follow a paragraph, as they would be copied."""
    return re.search(rf"{re.escape(words)}.*\n\n((?:  .*\n)+)", text_of(letter))[1]


class Postbox:
    def __init__(self, browser):
        self.browser, self.address, self.letters = browser, browser.member.email, []

    def collect(self):
        """The letters that have come since the last look."""
        write_reports()
        waiting = Letter.objects.filter(recipient=self.address).order_by("pk")
        new = [opened(letter) for letter in waiting]
        waiting.delete()
        self.letters += new
        return new

    @property
    def latest(self):
        self.collect()
        return self.letters[-1]

    def post(self, message):
        desk.receive([message["To"]], message.as_bytes())
        return self.collect()

    def send(self, text, to=None, **headers):
        """Reply to the latest letter, or `to` another, and give the answer's text."""
        latest = self.latest
        message = reply(to or latest, text, self.address, **headers)
        answers = self.post(message)
        (answer,) = (one for one in answers if one["In-Reply-To"] == message["Message-ID"])
        return text_of(answer)
