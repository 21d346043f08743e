"""An empty club in a database file, with the real settings, for a benchmark to fill.

Django is set up once in a process, so each such benchmark has one: `python -m benchmarks.NAME`.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import django
from django.core.management import call_command

from fieldpost.club.folder import DataFolder

RUNS = 11


def milliseconds(work: Callable[[], object]) -> str:
    def once() -> float:
        start = perf_counter()
        work()
        return (perf_counter() - start) * 1000

    return f"{median(once() for _ in range(RUNS)):.0f} ms"


def run(measure: Callable[[], Iterable[tuple[str, str]]]) -> None:
    with TemporaryDirectory() as data:
        DataFolder(Path(data)).prepare()
        os.environ.update(FIELDPOST_DATA=data, DJANGO_SETTINGS_MODULE="fieldpost.club.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        for what, figure in measure():
            print(f"| {what} | {figure} |", flush=True)
