"""Opening the ways in that the host has set up."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings

from fieldpost.club.correspondence import desk
from fieldpost.club.inbox.fetching import Fetcher
from fieldpost.club.inbox.listener import Listener
from fieldpost.club.worker import Job, Worker


@contextmanager
def running(*, listening: bool) -> Iterator[None]:
    with ExitStack() as ways_in:
        if listening and (door := settings.MAIL_DOOR):
            name = settings.REPLY_ADDRESS.rpartition("@")[2]
            ways_in.enter_context(Listener(door.open(), door.protocol, name, desk))
        if mailbox := settings.MAILBOX:
            # A worker of its own, so that a slow mailbox holds up nothing else.
            ways_in.enter_context(Worker([Job(Fetcher(mailbox, desk).fetch, mailbox.every)]))
        yield
