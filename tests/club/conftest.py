"""Members and games inside this process, on Django's test client and the real referee."""

import secrets
from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import count
from types import SimpleNamespace
from typing import Any
from uuid import uuid4

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client
from django.utils import timezone

from fieldpost.club.folder import DataFolder
from fieldpost.club.games.models import Game
from fieldpost.club.limits import rates
from fieldpost.club.limits.counting import LooseLimit
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.members.models import Member, Role

RENUMBER = """
DO $$ DECLARE counter regclass; counted regclass; BEGIN
  FOR counter, counted IN
    SELECT objid, refobjid FROM pg_depend JOIN pg_sequence ON seqrelid = objid
    WHERE deptype = 'i' AND pg_sequence_last_value(seqrelid) > 0
  LOOP
    EXECUTE format(
      'SELECT setval(%L, 1, false) WHERE NOT EXISTS (SELECT FROM %s)', counter, counted);
  END LOOP;
END $$
"""


class Browser(Client):
    """A signed-in member's."""

    def __init__(self, nickname: str, **defaults: Any) -> None:
        super().__init__(**defaults)
        self.member = Member.objects.create(
            nickname=nickname, email=f"{uuid4().hex}@example.org", last_login=timezone.now()
        )
        self.force_login(self.member)

    def state(self, game: Game) -> dict[str, Any]:
        return self.get(f"/games/{game.number}/state").json()

    def send(self, game: Game, route: str = "orders", **fields: Any) -> Any:
        step = Game.objects.get(number=game.number).step
        body = {"step": step, "key": uuid4().hex} | fields
        return self.post(f"/games/{game.number}/{route}", body, content_type="application/json")

    def order(self, game: Game, text: str) -> dict[str, Any]:
        """Play orders that must be accepted, and give the new state."""
        answer = self.send(game, text=text).json()
        assert answer["refusal"] is None, answer["refusal"]
        return answer


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker) -> None:
    """Like a new club's, the tables count as migrated."""
    with django_db_blocker.unblock():
        for app, name in MigrationLoader(None).disk_migrations:
            MigrationRecorder(connection).record_applied(app, name)


@pytest.fixture(autouse=True)
def _used_chains(monkeypatch) -> None:
    """A new chain takes 65,536 hashes. So all tests use the same ones, which are remembered."""
    known = (sha256(b"chain %d" % number).digest() for number in count())
    source = SimpleNamespace(token_bytes=lambda _: next(known), token_hex=secrets.token_hex)
    monkeypatch.setattr(arranging, "secrets", source)


@pytest.fixture(autouse=True)
def _nothing_counted() -> None:
    """Or a test would finish a batch that earlier ones began, with queries that are not its own."""
    for limit in vars(rates).values():
        if isinstance(limit, LooseLimit):
            limit._unreported.clear()


@pytest.fixture
def db(db) -> None:
    """Numbering starts afresh in each test. PostgreSQL does not roll that back by itself."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(RENUMBER)


@pytest.fixture
def folder(settings, tmp_path) -> DataFolder:
    settings.DATA_FOLDER = DataFolder(tmp_path)
    return settings.DATA_FOLDER


@pytest.fixture
def new_member(db) -> type[Browser]:
    return Browser


@pytest.fixture
def german(new_member) -> Browser:
    return new_member("Panzer")


@pytest.fixture
def soviet(new_member) -> Browser:
    return new_member("Katyusha")


@pytest.fixture
def onlooker(new_member) -> Browser:
    return new_member("Onlooker")


@pytest.fixture
def new_game(german, soviet) -> Callable[..., Game]:
    def start(options: Sequence[str] = ()) -> Game:
        game = seating.open_game(
            soviet.member,
            edition="revised",
            options=options,
            side="Allies",
            opponent=None,
            chain_end=seating.reserved_chain(soviet.member).end,
            words="allied words",
        )
        return seating.join(game.number, german.member, "axis words")

    return start


@pytest.fixture
def game(new_game) -> Game:
    return new_game()


@pytest.fixture
def arranged(german, soviet) -> Callable[..., Game]:
    """Number a game as a ladder would. With `started`, everyone also reports in."""

    def arrange(first=(german,), second=(soviet,), *, started: bool = False, **terms: Any) -> Game:
        usual = {"edition": "revised", "options": [], "kind": Game.Kind.REFEREED}
        game = arranging.arrange(
            ([one.member for one in first], [one.member for one in second]),
            **usual | {"occasion": "Winter Cup", "occasion_link": "/cup/"} | terms,
        )
        for one in (*first, *second) if started else ():
            game = arranging.report_in(game.number, one.member)
        return game

    return arrange


@pytest.fixture
def new_officer(new_member) -> Callable[..., Browser]:
    def appoint(nickname: str, *roles: Role) -> Browser:
        officer = new_member(nickname)
        for role in roles:
            officer.member.offices.create(role=role)
        return officer

    return appoint
