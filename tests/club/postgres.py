"""A PostgreSQL of one's own, from Debian's package, on a free loopback port."""

import atexit
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Self
from uuid import uuid4

import psycopg

from tests.club.ports import free_port

INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
IS_UNDER_TEST = os.environ.get("TEST_DATABASE") == "postgresql"
"""Whether this run's clubs keep their rows in PostgreSQL, and not in SQLite."""


class Postgres:
    """Unless it is `durable`, it does not wait for the disk."""

    def __init__(self, *, durable: bool = False) -> None:
        self.port = free_port()
        self.folder = Path(mkdtemp(prefix="fieldpost-postgres-"))
        self._options = f"-p {self.port} -h 127.0.0.1 -k '' {'' if durable else '-F'}"
        # It refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self) -> Self:
        if self._user:
            shutil.chown(self.folder, self._user)
        # It clears up after a line on its input, or when this process ends, however that happens.
        clear_up = 'read _; "$0" stop -D "$1" -m immediate >/dev/null 2>&1; rm -rf "$1"'
        self._warden = subprocess.Popen(
            ["sh", "-c", clear_up, INITDB.with_name("pg_ctl"), self.folder],
            stdin=subprocess.PIPE,
            user=self._user,
            cwd="/",
            start_new_session=True,
        )
        # Hosts' databases mostly sort by a language's rules, and SQLite does not.
        english = ("--locale=C.UTF-8", "--locale-provider=icu", "--icu-locale=en-US")
        self._run("initdb", "-U", "club", "-A", "trust", "-E", "UTF8", "-N", *english)
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._warden.communicate(b"\n")

    def start(self) -> None:
        self._run("pg_ctl", "start", "-l", str(self.folder / "log"), "-o", self._options)

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "-m", "immediate")

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://club@127.0.0.1:{self.port}/{name}"

    def new_database(self, like: str = "template1", terms: str = "") -> str:
        """The URL of an empty one, or of a copy of the one at the URL `like`."""
        name, model = f"club_{uuid4().hex}", like.rpartition("/")[2]
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(
                f"CREATE DATABASE {name} TEMPLATE {model} STRATEGY FILE_COPY {terms}"
            )
        return self.url(name)

    def _run(self, program: str, *arguments: str) -> None:
        command = [INITDB.with_name(program), "-D", self.folder, *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)


@cache
def shared() -> Postgres:
    """The one for all tests that leave it running. It stops when they have ended."""
    postgres = Postgres()
    atexit.register(postgres.__exit__)
    return postgres.__enter__()
