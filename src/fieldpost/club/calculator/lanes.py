"""A lane: one process, the questions that wait for it, and the answers that it gave lately.

Nobody waits long. One who is told "not yet" asks again, and finds the question where it was left.
"""

import logging
import time
from collections.abc import Hashable
from dataclasses import dataclass, field
from threading import Condition, Thread
from typing import Literal

from fieldpost.club.calculator.process import NotTaken, Process, refused
from fieldpost.refusal import Refusal

logger = logging.getLogger(__name__)

SECONDS_TO_WARM = 900
SECONDS_AFTER_A_FAULT = 5
SECONDS_UNTIL_ABANDONED = 15
KEPT_ANSWERS, KEPT_BYTES = 256, 32_000_000
MOST_ONLOOKERS = 6
"""Requests that may wait at a lane at once, each in a thread. Any more are not kept waiting."""

Delay = Literal["warming", "busy", "working"]
DELAYS: dict[Delay, str] = {
    "warming": "The calculator is still warming up.",
    "busy": "The calculator is busy with other battles.",
    "working": "This battle takes a little longer to work out.",
}


class NotYet(Refusal):
    """Ask the same again in a second or so. The `rule` is a `Delay`."""

    def __init__(self, delay: Delay) -> None:
        super().__init__(delay, DELAYS[delay])


@dataclass(eq=False)
class _Job:
    key: Hashable
    question: bytes
    asker: str
    wanted_at: float = 0.0
    answer: bytes | None = None
    dropped: bool = False


@dataclass(eq=False, kw_only=True)
class Lane:
    places: int
    """How many questions may wait."""
    share: int
    """How many of them one asker may have. A further one pushes out that asker's oldest."""
    seconds: float
    """For one question. Then the process is replaced."""
    niceness: int
    idle_seconds: float | None = None
    """With no question for this long, the process ends until the next."""

    _changed: Condition = field(default_factory=Condition, init=False)
    _waiting: list[_Job] = field(default_factory=list, init=False)
    _answers: dict[Hashable, bytes] = field(default_factory=dict, init=False)
    _running: _Job | None = field(default=None, init=False)
    _thread: Thread | None = field(default=None, init=False)
    _process: Process | None = field(default=None, init=False)
    _warm: bool = field(default=False, init=False)
    _stopping: bool = field(default=False, init=False)
    _onlookers: int = field(default=0, init=False)

    @property
    def is_warming(self) -> bool:
        return self._thread is not None and not self._warm

    def start(self) -> None:
        with self._changed:
            if self._thread is None:
                self._stopping = False
                self._thread = Thread(target=self._work, name="odds", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping, thread = True, self._thread
            if self._process:
                self._process.kill()
            self._changed.notify_all()
        if thread:
            thread.join()

    def ask(self, key: Hashable, question: bytes, asker: str, patience: float) -> bytes:
        with self._changed:
            if key in self._answers:
                return self._answers[key]
            job = self._job_for(key) or self._queue(_Job(key, question, asker))
            patience = patience if self._onlookers < MOST_ONLOOKERS else 0
            job.wanted_at = max(job.wanted_at, time.monotonic() + patience)
            self._onlookers += 1
            self._changed.wait_for(lambda: job.answer or job.dropped, patience)
            self._onlookers -= 1
            if job.answer:
                return job.answer
            if job is self._running:
                raise NotYet("working")
            raise NotYet("busy" if self._warm or job.dropped else "warming")

    def _job_for(self, key: Hashable) -> _Job | None:
        return next((j for j in (self._running, *self._waiting) if j and j.key == key), None)

    def _queue(self, job: _Job) -> _Job:
        self._drop_abandoned()
        own = [other for other in self._waiting if other.asker == job.asker]
        if len(own) >= self.share:
            own[0].dropped = True
            self._waiting.remove(own[0])
        elif len(self._waiting) >= self.places:
            raise NotYet("busy")
        self._waiting.append(job)
        self.start()
        self._changed.notify_all()
        return job

    def _drop_abandoned(self) -> None:
        long_ago = time.monotonic() - SECONDS_UNTIL_ABANDONED
        self._waiting = [job for job in self._waiting if job.wanted_at > long_ago]

    def _work(self) -> None:
        while True:
            try:
                self._use_one_process()
            except (OSError, EOFError) as error:
                with self._changed:
                    if not self._stopping:
                        logger.error("The process for odds did not start: %r", error)
                    self._changed.wait_for(lambda: self._stopping, SECONDS_AFTER_A_FAULT)
            with self._changed:
                self._drop_abandoned()
                if self._stopping or (self.idle_seconds and not self._waiting):
                    self._thread = None
                    return

    def _use_one_process(self) -> None:
        process = self._process = Process(self.niceness)
        try:
            if self._stopping:
                return
            process.wait_until_warm(SECONDS_TO_WARM)
            self._warm = True
            while (job := self._next_job()) and self._run(job, process):
                pass
        finally:
            self._warm = False
            process.close()

    def _next_job(self) -> _Job | None:
        with self._changed:
            self._drop_abandoned()
            self._changed.wait_for(lambda: self._waiting or self._stopping, self.idle_seconds)
            if self._waiting and not self._stopping:
                self._running = self._waiting.pop(0)
            return self._running

    def _run(self, job: _Job, process: Process) -> bool:
        """Says whether the process is fit for another."""
        try:
            self._finish(job, process.ask(job.question, self.seconds))
        except NotTaken:
            with self._changed:
                self._running = None
                self._waiting.insert(0, job)
        except TimeoutError:
            words = f"These odds take more than {self.seconds:g} seconds. Try a smaller battle."
            self._finish(job, refused("limit", words))
        except (OSError, EOFError):
            if not self._stopping:
                logger.error("The process for odds died, and is replaced.")
            self._finish(job, refused("odds", "The calculator broke down. Ask again."), keep=False)
        else:
            return True
        return False

    def _finish(self, job: _Job, answer: bytes, *, keep: bool = True) -> None:
        with self._changed:
            job.answer, self._running, kept = answer, None, self._answers
            while len(kept) >= KEPT_ANSWERS or sum(map(len, kept.values())) > KEPT_BYTES:
                del kept[next(iter(kept))]
            if keep:
                kept[job.key] = answer
            self._changed.notify_all()
