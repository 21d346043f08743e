"""All that a club does besides answering the web, in a process of its own."""

import os
import signal
from collections.abc import Callable
from threading import Event

from fieldpost.club.calculator import service as odds
from fieldpost.club.calculator.relay import Relay
from fieldpost.club.computer import service as computer
from fieldpost.club.inbox import service as inbox
from fieldpost.club.webhooks import service as webhooks
from fieldpost.club.worker import Worker

NICENESS = 10
"""A letter's map can wait for a player's order."""


def work(began: Callable[[], object], relay: Relay | None = None) -> None:
    """Until SIGTERM or Ctrl-C. With a `relay` it is a server's, and also listens for mail."""
    stopping = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    os.nice(NICENESS)
    with (
        odds.running(relay),
        Worker(),
        computer.running(),
        inbox.running(listening=bool(relay)),
        webhooks.running(),
    ):
        began()
        stopping.wait()
