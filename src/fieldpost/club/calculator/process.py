"""A process that works out odds, and the handle by which the web process holds it."""

import fcntl
import os
import pickle
import subprocess
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from threading import Thread

from fieldpost.refusal import Refusal


class NotTaken(Exception):
    """The process died before it had the question, which is therefore not to blame."""


class Process:
    """Its first message says that it is warm. Then it takes and answers one question at a time."""

    def __init__(self, niceness: int) -> None:
        self._line, far_end = Pipe()
        with far_end:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(far_end.fileno()), str(niceness)],
                stdin=subprocess.PIPE,
                pass_fds=[far_end.fileno()],
                process_group=0,  # Ctrl-C is for the server, which then ends this.
                env=os.environ
                | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            )

    def wait_until_warm(self, seconds: float) -> None:
        self._receive(seconds)

    def ask(self, question: bytes, seconds: float) -> bytes:
        # Only a receipt shows that it lives: a killed process seems to until its last thread ends.
        try:
            self._line.send_bytes(question)
            self._receive(seconds)
        except (ConnectionError, EOFError) as error:
            raise NotTaken from error
        return self._receive(seconds)

    def _receive(self, seconds: float) -> bytes:
        """Raises `TimeoutError`, or `EOFError` if the process has died."""
        if not self._line.poll(seconds):
            raise TimeoutError
        return self._line.recv_bytes()

    def kill(self) -> None:
        """From any thread."""
        self._child.kill()

    def close(self) -> None:
        with self._child, self._line:
            self.kill()


def refused(rule: str, message: str) -> bytes:
    return pickle.dumps((None, (Refusal, rule, message)))


def opened(answer: bytes) -> object:
    """What the function returned. What it refused is refused again here."""
    result, refusal = pickle.loads(answer)
    if refusal:
        kind, rule, message = refusal
        raise kind(rule, message)
    return result


def _answer(question: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(question)
        return pickle.dumps((function(*arguments), None))
    except Refusal as refusal:
        return pickle.dumps((None, (type(refusal), refusal.rule, refusal.message)))
    except Exception:
        traceback.print_exc()
        return refused("odds", "These odds could not be worked out. The host's log says why.")


def _warm_up() -> None:
    """One process at a time, so that the first compiles and all the others load its cache."""
    from fieldpost.odds import asking

    folder = os.open(Path(asking.__file__).parent, os.O_RDONLY)
    with suppress(OSError):  # Some network disks have no locks.
        fcntl.flock(folder, fcntl.LOCK_EX)
    asking.warm_up()
    os.close(folder)


def _end_with_server() -> None:
    """However the server ends, its end of this pipe closes."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _serve(line: Connection, niceness: int) -> None:
    Thread(target=_end_with_server, daemon=True).start()
    os.nice(niceness)
    _warm_up()
    with suppress(EOFError, ConnectionError):
        line.send_bytes(b"warm")
        while True:
            question = line.recv_bytes()
            line.send_bytes(b"taken")
            line.send_bytes(_answer(question))


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])), int(sys.argv[2]))
