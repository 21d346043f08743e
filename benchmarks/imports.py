"""Importing 10,000 members and 100,000 results, and how long other writers wait for it.

It sets Django up on a data folder of its own, so run it alone: `python -m benchmarks.imports`.
"""

import os
import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import django
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from fieldpost.club.folder import DataFolder

MEMBERS, RESULTS = 10_000, 100_000


def files() -> list[SimpleUploadedFile]:
    """Every match is one game, which makes the most rows."""
    dice, start = random.Random(1942), datetime(2010, 1, 1)
    members = ["Nickname,E-mail,Rating"]
    members += [f"Member{n},m{n}@example.org,{dice.randrange(700, 1300)}" for n in range(MEMBERS)]
    results = ["Date,Winner,Loser,Winning side"]
    for hour in range(RESULTS):
        winner, loser = dice.sample(range(MEMBERS), 2)
        results.append(f"{start + timedelta(hours=hour)},Member{winner},Member{loser},Axis")
    return [SimpleUploadedFile("old.csv", "\r\n".join(f).encode()) for f in (members, results)]


@contextmanager
def timed(what: str) -> Iterator[None]:
    wall, processor = perf_counter(), process_time()
    yield
    print(
        f"{what}: {perf_counter() - wall:.1f} s ({process_time() - processor:.1f} s of processor)"
    )


def measure() -> None:
    from django.db import connection, transaction
    from django.test import Client
    from django.utils import timezone

    from fieldpost.club.games.models import Game
    from fieldpost.club.members.models import Member, Role

    officer = Member.objects.create(nickname="Adjutant", last_login=timezone.now())
    officer.offices.create(role=Role.COMMANDER)
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(officer)
    sent = files()
    address = browser.post("/ladders/revised/import/", {"files": sent}).url
    browser.post(f"{address}answer", {"ratings": "opening"})
    with timed("The preview"):
        page = browser.get(address).text
    print(f"Files of {sum(f.size for f in sent) / 2**20:.1f} MB, a page of {len(page) // 1024} KB")
    lock = timed("Others wait")

    def watch(execute, sql, *rest):
        if (
            '"ladders_ladder"' in sql
            and connection.in_atomic_block
            and not connection.run_on_commit
        ):
            lock.__enter__()
            transaction.on_commit(lambda: lock.__exit__(None, None, None))
        return execute(sql, *rest)

    form = {"fingerprint": re.search(r'name="fingerprint" value="(\w+)', page)[1]}
    with timed("Confirming"), connection.execute_wrapper(watch):
        browser.post(f"{address}confirm", form)
    assert Game.objects.count() == RESULTS


def main() -> None:
    with TemporaryDirectory() as data:
        folder = DataFolder(Path(data))
        folder.session_key.make()
        folder.signing_key.make()
        os.environ.update(FIELDPOST_DATA=data, DJANGO_SETTINGS_MODULE="fieldpost.club.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        measure()


if __name__ == "__main__":
    main()
