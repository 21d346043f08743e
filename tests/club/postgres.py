"""A PostgreSQL of one's own, from Debian's package, on a free loopback port."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import mkdtemp
from typing import Self
from uuid import uuid4

import psycopg

from tests.club.server import free_port

INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)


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
        self._run("initdb", "-U", "club", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self.folder / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        self._run("pg_ctl", "start", "-l", str(self.folder / "log"), "-o", self._options)

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "-m", "immediate")

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://club@127.0.0.1:{self.port}/{name}"

    def new_database(self) -> str:
        """The URL of an empty one."""
        name = f"club_{uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program: str, *arguments: str) -> None:
        command = [INITDB.with_name(program), "-D", self.folder, *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)
