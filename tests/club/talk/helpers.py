import email
import email.policy
from uuid import uuid4

from fieldpost.club.mail.models import Letter


def letters_to(browser):
    """The text of the letters that wait in the outbox for a member."""
    letters = Letter.objects.filter(recipient=browser.member.email).order_by("pk")
    parsed = (email.message_from_bytes(one.message, policy=email.policy.default) for one in letters)
    return [one.get_body(["plain"]).get_content() for one in parsed]


def reply(browser, topic, text, **fields):
    return browser.post(f"/board/topics/{topic.pk}/reply/", {"text": text} | fields)


def say(browser, game, text, channel="public", key=None):
    body = {"channel": channel, "text": text, "key": key or uuid4().hex}
    return browser.post(f"/games/{game.number}/talk/say", body, content_type="application/json")
