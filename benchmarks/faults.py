"""Faults under load: `python -m benchmarks.faults`. It fails if anything is lost or changed."""

import argparse
import asyncio
import errno
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from time import monotonic

import psutil
from aiosmtpd.controller import Controller

from benchmarks.load import clubs, season, traffic
from benchmarks.load.clubs import Trial
from fieldpost.club.database import SECONDS_FOR_A_LOCK
from fieldpost.club.folder import DataFolder
from tests.club.ports import free_port

ROUND = 3
SECONDS_BETWEEN_KILLS = (0.2, 3.0)
SECONDS_OF_OUTAGE = 15
SECONDS_OF_CALM = 8
SECONDS_FOR_LATE_MAIL = 300
SMALL_DISK = "2g"
BLOCK = bytes(2**20)

Fault = Callable[[Trial, argparse.Namespace], Awaitable[str]]


class PostOffice:
    """A real SMTP server on loopback."""

    def __init__(self) -> None:
        self.port = free_port()
        self.recipients: list[str] = []

    def open(self) -> None:
        self._server = Controller(self, hostname="127.0.0.1", port=self.port)
        self._server.start()

    def close(self) -> None:
        self._server.stop()

    async def handle_DATA(self, server, session, envelope) -> str:  # noqa: N802
        self.recipients += envelope.rcpt_tos
        return "250 OK"


async def kills(trial: Trial, options: argparse.Namespace) -> str:
    """Every process at once, with no chance to clear up."""
    random = Random(options.seed)
    for _ in range(options.kills):
        await asyncio.sleep(random.uniform(*SECONDS_BETWEEN_KILLS))
        processes = trial.processes()
        for process in reversed(processes):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        await asyncio.to_thread(trial.club.process.wait)
        await asyncio.to_thread(trial.club.start)
    return f"Killed {options.kills} times"


async def disk(trial: Trial, options: argparse.Namespace) -> str:
    ballast = Path(tempfile.gettempdir(), "ballast")
    await asyncio.to_thread(_fill, ballast)
    await asyncio.sleep(SECONDS_OF_OUTAGE)
    ballast.unlink()
    # PostgreSQL gives up if it cannot write its log, and its host must then start it.
    if trial.postgres and not (trial.postgres.folder / "postmaster.pid").exists():
        await asyncio.to_thread(trial.postgres.start)
    return f"Disk full for {SECONDS_OF_OUTAGE} s"


def _fill(ballast: Path) -> None:
    with ballast.open("wb", buffering=0) as file:
        try:
            while file.write(BLOCK):
                pass
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


async def database(trial: Trial, options: argparse.Namespace) -> str:
    if trial.postgres:
        await asyncio.to_thread(trial.postgres.crash)
        await asyncio.sleep(SECONDS_OF_OUTAGE)
        await asyncio.to_thread(trial.postgres.start)
        return f"PostgreSQL crashed, and away for {SECONDS_OF_OUTAGE} s"
    seconds, file = SECONDS_FOR_A_LOCK + 5, DataFolder(trial.club.data).database
    with closing(sqlite3.connect(file, timeout=60, check_same_thread=False)) as intruder:
        await asyncio.to_thread(intruder.execute, "BEGIN IMMEDIATE")
        await asyncio.sleep(seconds)
    return f"SQLite locked by another program for {seconds} s"


async def mail(trial: Trial, options: argparse.Namespace) -> str:
    options.post.close()
    await asyncio.sleep(SECONDS_OF_OUTAGE)
    options.post.recipients.clear()
    options.post.open()
    return f"Mail server away for {SECONDS_OF_OUTAGE} s"


async def late_mail(trial: Trial, post: PostOffice) -> str:
    owed = set(re.findall(r"Could not deliver mail to (\S+):", trial.club.output))
    if not owed:
        raise traffic.Broken("No letter met the outage, so this run shows nothing.")
    async with asyncio.timeout(SECONDS_FOR_LATE_MAIL):
        while owed - set(post.recipients):
            await asyncio.sleep(1)
    return f"; letters to {len(owed)} members were held up, and all arrived"


async def run(fault: Fault, trial: Trial, options: argparse.Namespace) -> None:
    async with traffic.gathered(trial.club.url, trial.scripts, options.pages) as crowd:
        began, tally = monotonic(), crowd.tally
        async with crowd.playing(options.rate):
            await asyncio.sleep(SECONDS_OF_CALM)
            what = await fault(trial, options)
            before = len(tally.orders)
            await asyncio.sleep(SECONDS_OF_CALM)
        took = monotonic() - began
        if len(tally.orders) == before or not (tally.retries or fault is mail):
            raise traffic.Broken(f"{what}: no request met it, or no order followed it.")
        await crowd.settle()
        more = await late_mail(trial, options.post) if fault is mail else ""
        for game in crowd.games:
            await game.audit(season.CLUB_KEY)
    played = [lines for game in crowd.games for lines in game.script.history(game.played)]
    rolls = sum(line.lstrip().startswith("Roll ") for lines in played for line in lines)
    print(
        f"| {what} | {took:.0f} s | {len(tally.orders):,} orders | {rolls:,} rolls | "
        f"sent again: {dict(tally.retries)} | {len(crowd.games)} games verify{more} |",
        flush=True,
    )


def on_a_small_disk(arguments: list[str]) -> None:
    """A disk in memory, which only that run can see, holds its temporary files. It takes root."""
    with tempfile.TemporaryDirectory() as folder:
        script = f'mount -t tmpfs -o size={SMALL_DISK} none "$0" && TMPDIR="$0" exec "$@"'
        again = [sys.executable, "-m", "benchmarks.faults", *arguments, "--only", "disk", "--here"]
        subprocess.run(["unshare", "--mount", "sh", "-c", script, folder, *again], check=True)


def is_small(folder: str) -> bool:
    return any(
        (one.mountpoint, one.fstype) == (folder, "tmpfs")
        for one in psutil.disk_partitions(all=True)
    )


def main() -> None:
    faults: dict[str, Fault] = {one.__name__: one for one in (kills, disk, database, mail)}
    parser = clubs.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=faults, default=list(faults))
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    options.post = PostOffice()
    options.post.open()
    settings = {
        "FIELDPOST_SMTP": f"smtp://127.0.0.1:{options.post.port}",
        "FIELDPOST_MAIL_FROM": "club@example.org",
    }
    for fault in map(faults.__getitem__, options.only):
        if fault is disk and not (options.here and is_small(tempfile.gettempdir())):
            on_a_small_disk(sys.argv[1:])
            continue
        seconds = (
            options.kills * max(SECONDS_BETWEEN_KILLS) if fault is kills else SECONDS_OF_OUTAGE
        )
        with clubs.trial(options, ROUND, seconds + 2 * SECONDS_OF_CALM, settings) as trial:
            asyncio.run(run(fault, trial, options))
    options.post.close()


if __name__ == "__main__":
    main()
