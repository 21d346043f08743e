"""Work for a lane's process that a test can hold up, break and watch."""

import os
import subprocess
import time
from pathlib import Path

from fieldpost.refusal import Unreadable


def wait_for(gate: Path) -> str:
    gate.with_suffix(".reached").touch()
    while not gate.exists():
        time.sleep(0.01)
    return gate.name


def refuse():
    raise Unreadable("units", "No such unit.")


def crash():
    os._exit(1)


def living() -> dict[int, tuple[int, str]]:
    """Every process, with its parent and its command."""
    listed = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(None, 3) for line in listed.splitlines())
    return {int(row[0]): (int(row[1]), row[-1]) for row in rows if not row[2].startswith("Z")}


def is_stopped(process: int) -> bool:
    return subprocess.check_output(["ps", "-o", "stat=", "-p", str(process)]).startswith(b"T")
