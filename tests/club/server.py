"""A real `fieldpost serve` on a free loopback port, and members who use it over HTTP."""

import email
import email.policy
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from email.message import EmailMessage
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar
from uuid import uuid4

import httpx
import psutil
import psycopg

from fieldpost.club.folder import DataFolder
from tests.club import postgres
from tests.club.ports import free_port

T = TypeVar("T")

FIELDPOST = str(Path(sys.executable).with_name("fieldpost"))
PASSWORD = "three tanks to Ukraine"
PATIENCE_SECONDS = 60
SIGN_UPS_IN_A_ROW = 15
"""The server allows 20 a minute. The rest are for tests that fill in the form themselves."""


def eventually(look: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return found


def _has_ended(process: psutil.Process) -> bool:
    """In a container, there may be nobody to clear an orphan away."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def environment(**settings: str) -> dict[str, str]:
    """The environment without the settings of the tests, or of a club run on this computer."""
    ours = ("FIELDPOST_", "DJANGO_", "DATABASE_URL")
    return {name: os.environ[name] for name in os.environ if not name.startswith(ours)} | settings


def _set_up(folder: DataFolder, **settings: str) -> None:
    folder.prepare(sqlite="DATABASE_URL" not in settings)
    program = (
        "import django; django.setup(); from fieldpost.club import schema; "
        "schema.bring_up_to_date(); from fieldpost.club.backups.models import ClubKey; "
        "ClubKey.objects.all().delete()"  # Each copy takes the key of the folder that it meets.
    )
    settings["DJANGO_SETTINGS_MODULE"] = "fieldpost.club.settings"
    settings["FIELDPOST_DATA"] = str(folder.path)
    subprocess.run([sys.executable, "-c", program], env=environment(**settings), check=True)


@cache
def empty_database() -> bytes:
    """Making the tables takes much of a first start, so it is done once for all the clubs."""
    with TemporaryDirectory() as data:
        _set_up(folder := DataFolder(Path(data)))
        return folder.database.read_bytes()


@cache
def _empty_on_postgresql() -> str:
    with TemporaryDirectory() as data:
        _set_up(DataFolder(Path(data)), DATABASE_URL=(url := postgres.shared().new_database()))
        return url


_database_urls: dict[Path, str] = {}
"""By data folder, so that two servers of one club meet in PostgreSQL as they do in SQLite."""


def _database_of(data: Path, *, from_nothing: bool) -> dict[str, str]:
    if not data.exists() and postgres.IS_UNDER_TEST:
        like = () if from_nothing else (_empty_on_postgresql(),)
        _database_urls[data] = postgres.shared().new_database(*like)
    elif not data.exists() and not from_nothing:
        DataFolder(data).prepare()
        DataFolder(data).database.write_bytes(empty_database())
    return {"DATABASE_URL": _database_urls[data]} if data in _database_urls else {}


class Player:
    """Someone with a browser's cookies but no JavaScript. Without a nickname, a spectator."""

    def __init__(self, url: str, nickname: str = "") -> None:
        self.nickname = nickname
        self.email = f"{nickname.lower()}@example.org"
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_SECONDS)

    def submit(self, page: str, action: str = "", **fields: Any) -> httpx.Response:
        """Fill in a form on a page, keeping its hidden fields."""
        html = self.http.get(page).raise_for_status().text
        hidden = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', html))
        return self.http.post(action or page, data=hidden | fields)

    def sign_up(self) -> httpx.Response:
        return self.submit(
            "/accounts/signup/", username=self.nickname, email=self.email, password1=PASSWORD
        )

    def sign_in(self, password: str = PASSWORD) -> httpx.Response:
        return self.submit("/accounts/login/", login=self.email, password=password)

    def state(self, game: int) -> dict[str, Any]:
        return self.http.get(f"/games/{game}/state").raise_for_status().json()

    def post(self, path: str, **body: Any) -> httpx.Response:
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, json=body, headers={"X-CSRFToken": token})

    def order(self, game: int, text: str) -> dict[str, Any]:
        """Play orders that must be accepted, and give the new state."""
        step = self.state(game)["step"]
        answer = self.post(f"/games/{game}/orders", step=step, key=uuid4().hex, text=text).json()
        assert answer["refusal"] is None, answer["refusal"]
        return answer


class Club:
    """One server process with its data folder. It can be stopped and started again."""

    def __init__(self, data: Path, *flags: str, settings: Mapping[str, str] = {}) -> None:
        self.data = data
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [FIELDPOST, "serve", "--data", str(data), "--port", str(self.port), *flags]
        if "DATABASE_URL" not in settings:
            settings = {**settings, **_database_of(data, from_nothing="--demo" in flags)}
        self.database_url = settings.get("DATABASE_URL", "")
        self.environment = environment(**settings)
        """For another command that is to find the same club."""
        self._log = data.with_name(f"{data.name}-{self.port}.log")
        self._players: list[Player] = []
        self._sign_ups = 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        for player in self._players:
            player.http.close()
        self.stop()

    @property
    def output(self) -> str:
        """What the server has printed since it was last started."""
        return self._log.read_text()

    def start(self) -> None:
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                self._command, env=self.environment, stdout=log, stderr=subprocess.STDOUT
            )
        try:
            eventually(
                lambda: "Ctrl-C" in self.output or self.process.poll() is not None, "a start"
            )
        except AssertionError:
            self.process.kill()
            raise
        assert self.process.poll() is None, self.output

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """A killed server's processes work on for a moment, so they are waited for too."""
        is_killed = how == signal.SIGKILL and self.process.poll() is None
        orphans = psutil.Process(self.process.pid).children() if is_killed else []
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE_SECONDS)
        eventually(lambda: all(map(_has_ended, orphans)), "the server's processes to end")
        return status

    def copy(self, data: Path) -> None:
        """Make a twin of a club that has been stopped."""
        shutil.copytree(self.data, data)
        if self.database_url:
            _database_urls[data] = postgres.shared().new_database(self.database_url)

    def sql(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        """Go behind the server's back, on either database. Each value has a `?`."""
        if self.database_url:
            with psycopg.connect(self.database_url) as connection:
                cursor = connection.execute(statement.replace("?", "%s"), values or None)
                return cursor.fetchall() if cursor.description else []
        file = DataFolder(self.data).database
        with closing(sqlite3.connect(file, timeout=PATIENCE_SECONDS)) as database, database:
            return database.execute(statement, values).fetchall()

    def visitor(self, nickname: str = "") -> Player:
        self._players.append(Player(self.url, nickname))
        return self._players[-1]

    def sign_up(self, nickname: str) -> Player:
        """A new member, signed in. Now and then, the server is made to forget what it counted."""
        self._sign_ups += 1
        if self._sign_ups % SIGN_UPS_IN_A_ROW == 0:
            self.sql("DELETE FROM limits_tally")
        player = self.visitor(nickname)
        answer = player.sign_up()
        assert answer.is_redirect, answer.text
        return player

    def open_game(
        self, axis: Player, allies: Player, options: Sequence[str] = (), edition: str = "revised"
    ) -> int:
        """Start a game, and give its number. One player may take both sides."""
        fields: dict[str, Any] = {
            "side": "Axis",
            "opponent": "self" if axis is allies else "anyone",
        }
        form = f"/games/new/?edition={edition}"
        page = axis.http.get(form).text
        for option in options:
            name, number = re.fullmatch(r"(.*?)(?:-(\d+))?", option).groups()
            if choice := re.search(rf'name="([\w-]+)" value="{option}"', page):
                fields.setdefault(choice[1], []).append(option)
            else:
                assert f'name="{name}"' in page, f"The lobby does not offer {option}."
                fields[name] = number
        opened = axis.submit(form, **fields)
        assert opened.is_redirect, opened.text
        address = opened.headers["location"]
        if axis is not allies:
            joined = allies.submit(address, f"{address}join")
            assert joined.is_redirect, joined.text
        return int(address.split("/")[2])

    def mail_to(self, player: Player, subject: str) -> EmailMessage:
        """Wait for a letter to arrive in the mail folder."""

        def look() -> EmailMessage | None:
            for path in sorted((self.data / "mail").glob("*.eml"), reverse=True):
                letter = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
                if player.email in letter["To"] and subject in letter["Subject"]:
                    return letter
            return None

        return eventually(look, f"{subject!r} to {player.email}")
