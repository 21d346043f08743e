from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from fieldpost.club import worker
from fieldpost.club.clocks import absences, jobs
from tests.club.letters import letters_to


def work():
    """The clocks' jobs, as the worker has them, until there is nothing left to do."""
    for job in worker.JOBS:
        while job.work.__module__ == jobs.__name__ and job.work():
            pass


def mail(browser, subject):
    return letters_to(browser.member.email, subject)


def away(browser, start, days, note=""):
    """From `start` days after today, for so many days."""
    first = timezone.localdate(timezone=browser.member.zone) + timedelta(start)
    return absences.announce(browser.member, first, first + timedelta(days - 1), note)


def roll(browser, game):
    form = {"dice": 2, "lines": 2, "turn": "G1", "purpose": uuid4().hex, "key": uuid4().hex}
    assert browser.post("/dice/roll/", form | {"game": game.number}).status_code == 302
