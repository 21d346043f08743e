"""The background worker. Its queue is rows in the database, so any number can run at once."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event, Thread
from time import monotonic

from django.db import connection

from fieldpost.club.clocks import jobs as clocks
from fieldpost.club.correspondence import reports
from fieldpost.club.council import jobs as council
from fieldpost.club.limits.counting import clear_old_tallies
from fieldpost.club.mail.delivery import deliver_next
from fieldpost.club.rolls.letters import mail_due_rolls
from fieldpost.club.rounds import jobs as rounds
from fieldpost.club.tournaments.errands import run_next_errand

logger = logging.getLogger(__name__)

SECONDS_AFTER_A_FAULT = 10
SECONDS_TO_FINISH = 2


@dataclass(frozen=True)
class Job:
    work: Callable[[], bool]
    """Does a little of what is due, and says whether there may be more."""
    every: float = 0.5
    """How many seconds it rests when there is not."""


JOBS = (
    Job(clocks.start_missing_clocks, every=3600),
    Job(clocks.send_reminders, every=20),
    Job(clocks.send_warnings, every=20),
    Job(clocks.accept_overdue_challenges, every=60),
    Job(rounds.keep_time, every=2),
    Job(rounds.fill_empty_seats, every=10),
    Job(run_next_errand, every=1),
    Job(council.close_proposals, every=10),
    Job(council.notice_inactivity, every=600),
    Job(clear_old_tallies, every=600),
    Job(mail_due_rolls),
    Job(reports.write_next),
    Job(deliver_next),
)


class Worker:
    """Works in a thread for as long as its `with` block lasts."""

    def __init__(self, jobs: Sequence[Job] = JOBS) -> None:
        self._due = dict.fromkeys(jobs, monotonic())
        self._stopping = Event()
        self._thread = Thread(target=self._work, name="worker", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(SECONDS_TO_FINISH)

    def _work(self) -> None:
        while True:
            # The job that has been due longest goes next, so a busy one cannot starve the rest.
            job = min(self._due, key=self._due.__getitem__)
            if self._stopping.wait(max(self._due[job] - monotonic(), 0)):
                break
            rest = _run(job)
            self._due[job] = monotonic() + rest
        connection.close()


def _run(job: Job) -> float:
    """Say how long the job is to rest."""
    try:
        return 0 if job.work() else job.every
    except Exception:
        logger.exception("%s failed, and will be tried again.", job.work.__name__)
        connection.close()
        return SECONDS_AFTER_A_FAULT
