"""Opening the ways in that the host has set up."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import cast

from django.conf import settings

from fieldpost.club.inbox.desk import Desk
from fieldpost.club.inbox.listener import Listener


@contextmanager
def running() -> Iterator[None]:
    with ExitStack() as ways_in:
        if door := settings.MAIL_DOOR:
            desk = cast(Desk, import_module("fieldpost.club.correspondence.desk"))
            name = settings.REPLY_ADDRESS.rpartition("@")[2]
            ways_in.enter_context(Listener(door.open(), door.protocol, name, desk))
        yield
