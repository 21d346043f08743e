"""The lanes of a server are in its background process. Its web processes reach them through here.

So there is one queue and one copy of the kernels, however many of those there are.
"""

import socket
from collections.abc import Hashable, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from threading import Thread
from typing import Any

from fieldpost.club.calculator.lanes import Lane, NotYet

SECONDS_OF_GRACE = 2


class Relay:
    """It is made before the processes are, and has no address that another program could call."""

    def __init__(self) -> None:
        self._asking, self._answering = socket.socketpair(type=socket.SOCK_DGRAM)

    def serve(self, lanes: Mapping[str, Lane]) -> None:
        """For as long as this process lives."""
        while True:
            for handed in socket.recv_fds(self._answering, 1, 1)[1]:
                Thread(target=_answer, args=(Connection(handed), lanes), daemon=True).start()

    def call(self, lane: str, question: tuple[Any, ...], patience: float) -> Any:
        """None if there is no answer, as while the background process is being replaced."""
        line, far_end = Pipe()
        with line, suppress(OSError, EOFError):
            with far_end:
                self._asking.settimeout(SECONDS_OF_GRACE)
                socket.send_fds(self._asking, [b"?"], [far_end.fileno()])
            line.send((lane, question))
            if line.poll(patience + SECONDS_OF_GRACE):
                return line.recv()
        return None


def _answer(line: Connection, lanes: Mapping[str, Lane]) -> None:
    with line, suppress(OSError, EOFError):
        name, question = line.recv()
        try:
            line.send(lanes[name].ask(*question) if question else lanes[name].is_warming)
        except NotYet as delay:
            line.send(delay.rule)


class FarLane:
    """Stands for a `Lane`."""

    def __init__(self, relay: Relay, name: str) -> None:
        self._relay, self._name = relay, name

    @property
    def is_warming(self) -> bool:
        return self._relay.call(self._name, (), 0) is not False

    def ask(self, key: Hashable, question: bytes, asker: str, patience: float) -> bytes:
        answer = self._relay.call(self._name, (key, question, asker, patience), patience)
        if isinstance(answer, bytes):
            return answer
        raise NotYet(answer or "warming")
