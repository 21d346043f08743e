from uuid import uuid4

from tests.club import letters


def letters_to(browser):
    """The text of the letters that wait in the outbox for a member."""
    return [letters.text_of(letter) for letter in letters.letters_to(browser.member.email)]


def reply(browser, topic, text, **fields):
    return browser.post(f"/board/topics/{topic.pk}/reply/", {"text": text} | fields)


def say(browser, game, text, channel="public", key=None):
    body = {"channel": channel, "text": text, "key": key or uuid4().hex}
    return browser.post(f"/games/{game.number}/talk/say", body, content_type="application/json")
