import pytest

from tests.club.inbox.dovecot import Account, Dovecot


class Tray:
    """A desk that only keeps what it is given, and fails on what it is told to."""

    address = "play+secret@club.example.org"

    def __init__(self):
        self.received = []
        self.fails_on = b"poison"

    def is_ours(self, address):
        return address == self.address

    def receive(self, recipients, raw):
        if self.fails_on in raw:
            raise RuntimeError("The database is locked.")
        self.received.append((list(recipients), raw))


@pytest.fixture
def tray():
    return Tray()


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def account(dovecot):
    return Account(dovecot)
