from threading import Event

import pytest
from django.utils import timezone

from fieldpost.club.rolls import letters
from fieldpost.club.rolls.models import Roll
from fieldpost.club.worker import Job, Worker
from tests.club.clocks.helpers import roll


def test_neither_a_failing_job_nor_a_busy_one_starves_the_rest():
    calls, done = [], Event()

    def failing():
        calls.append("failing")
        raise RuntimeError

    def slow():
        calls.append("slow")
        return False

    def steady():
        calls.append("steady")
        if calls.count("steady") == 5:
            done.set()
        return False

    with Worker([Job(failing), Job(lambda: True), Job(slow, every=60), Job(steady, every=0.01)]):
        assert done.wait(30)
    assert (calls.count("failing"), calls.count("slow")) == (1, 1)


def test_a_roll_that_cannot_be_mailed_steps_aside(arranged, german):
    for _ in range(2):
        roll(german, arranged(kind="reported"))
    broken, sound = Roll.objects.order_by("pk")
    Roll.objects.update(mail_at=timezone.now())
    Roll.objects.filter(pk=broken.pk).update(rows=7)
    with pytest.raises(TypeError):
        letters.mail_due_rolls()
    assert letters.mail_due_rolls()
    assert Roll.objects.get(mail_at=None) == sound
