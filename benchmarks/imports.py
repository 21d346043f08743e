"""Importing 10,000 members and 100,000 results, and how long other writers wait for it."""

import random
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from time import perf_counter

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.club import run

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


def measure() -> Iterator[tuple[str, str]]:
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
    start = perf_counter()
    page = browser.get(address).text
    size = sum(file.size for file in sent) / 2**20
    yield f"The preview of an import of {size:.1f} MB", f"{perf_counter() - start:.1f} s"
    lock: list[float] = []

    def watch(execute, sql, *rest):
        if '"ladders_ladder"' in sql and connection.in_atomic_block and not lock:
            lock.append(perf_counter())
            transaction.on_commit(lambda: lock.append(perf_counter()))
        return execute(sql, *rest)

    form = {"fingerprint": re.search(r'name="fingerprint" value="(\w+)', page)[1]}
    start = perf_counter()
    with connection.execute_wrapper(watch):
        browser.post(f"{address}confirm", form)
    seconds = perf_counter() - start
    assert Game.objects.count() == RESULTS
    yield "Confirming it", f"{seconds:.1f} s, of which moves wait {lock[1] - lock[0]:.1f} s"


if __name__ == "__main__":
    run(measure)
