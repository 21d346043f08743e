"""What the load test and the fault test share: their options, and a club to try."""

import argparse
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.load import season
from benchmarks.load.scripts import Script
from tests.club.postgres import Postgres
from tests.club.server import Club


def parser(description: str) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    options.add_argument("--games", type=int, default=200)
    options.add_argument("--pages", type=int, default=500, help="at least two a game")
    options.add_argument("--rate", type=float, default=100, help="orders a second")
    options.add_argument("--models", type=Path, help="keeps the long games for another run")
    return options


@dataclass
class Trial:
    club: Club
    scripts: list[Script]
    postgres: Postgres | None

    def processes(self) -> list[psutil.Process]:
        return _family(self.club.process.pid)

    def database_processes(self) -> list[psutil.Process]:
        if not self.postgres:
            return []
        return _family(int((self.postgres.folder / "postmaster.pid").read_text().split()[0]))


def _family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


@contextmanager
def trial(
    options: argparse.Namespace, round_: int, seconds: float, settings: Mapping[str, str] = {}
) -> Iterator[Trial]:
    """A running club whose games have orders enough for so long."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres(durable=True)) if options.postgresql else None
        settings = {"DATABASE_URL": postgres.new_database() if postgres else "", **settings}
        models = season.models(round_, options.models or folder / "models")
        usual = seconds * options.rate / options.games
        scripts = season.prepare(
            folder / "data",
            settings,
            models,
            games=options.games,
            round_=round_,
            orders=round(usual + 3 * usual**0.5),
        )
        club = stack.enter_context(Club(folder / "data", settings=settings))
        yield Trial(club, scripts, postgres)
