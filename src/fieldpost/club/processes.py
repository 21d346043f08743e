"""A server's processes: none is left behind, and none stays dead."""

import logging
import multiprocessing
import os
from collections.abc import Callable
from threading import Event, Thread

logger = logging.getLogger(__name__)

SECONDS_TO_STOP = 5
SECONDS_UNTIL_REPLACED = 1


def end_with_parent() -> None:
    """A parent that is killed outright cannot stop this process, which would keep its port."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


class Kept:
    """A process that is started again whenever it ends, for as long as its `with` block lasts."""

    def __init__(self, name: str, target: Callable[[], None]) -> None:
        self._name, self._target = name, target
        self._stopping = Event()
        self._keeper = Thread(target=self._keep, daemon=True)

    def __enter__(self) -> None:
        self._start()
        self._keeper.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._process.terminate()
        self._keeper.join(SECONDS_TO_STOP)
        self._process.kill()

    def _start(self) -> None:
        process = multiprocessing.Process(target=self._target, name=self._name)
        process.start()
        self._process = process

    def _keep(self) -> None:
        while True:
            self._process.join()
            if self._stopping.wait(SECONDS_UNTIL_REPLACED):
                return
            logger.error("The %s process ended with %s.", self._name, self._process.exitcode)
            try:
                self._start()
            except OSError as error:  # Whatever ended it, such as a lack of memory, may still hold.
                logger.error("The %s process cannot be started yet: %s", self._name, error)
