"""The background worker. Its queue is rows in the database, so any number can run at once."""

import logging
from threading import Event, Thread

from django.db import connection

from fieldpost.club.mail.delivery import deliver_next
from fieldpost.club.rolls.letters import mail_due_rolls

logger = logging.getLogger(__name__)

JOBS = (mail_due_rolls, deliver_next)
"""Each does one piece of work that is due, and says whether there was any."""

IDLE_SECONDS = 0.5
SECONDS_AFTER_A_FAULT = 10
SECONDS_TO_FINISH = 2


class Worker:
    """Works in a thread for as long as its `with` block lasts."""

    def __init__(self) -> None:
        self._stopping = Event()
        self._thread = Thread(target=self._work, name="worker", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(SECONDS_TO_FINISH)

    def _work(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                busy = [job() for job in JOBS]
                pause = 0 if any(busy) else IDLE_SECONDS
            except Exception:
                logger.exception("Background work failed, and will be tried again.")
                connection.close()
                pause = SECONDS_AFTER_A_FAULT
        connection.close()
