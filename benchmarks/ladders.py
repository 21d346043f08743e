"""A ladder of 10,000 members and 100,000 games, in a database file with the club's settings."""

import random
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from statistics import median

from benchmarks.club import run

MEMBERS, GAMES = 10_000, 100_000
VETERANS, VETERANS_GAMES = 10, 1000
RUNS = 21


def timed(work: Callable[[], object], runs: int = 1) -> tuple[float, float]:
    """Median seconds on the wall and on the processor."""
    walls, processors = [], []
    for _ in range(runs):
        wall, processor = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        processors.append(time.process_time() - processor)
    return median(walls), median(processors)


def fill(ladder) -> None:
    """Every match is one game, which gives a replay the most matches to read and write."""
    from fieldpost.club.ladders.history import OldGame, OldMatch, enter
    from fieldpost.club.members.models import Member

    dice, start = random.Random(1942), datetime(2010, 1, 1, tzinfo=UTC)
    members = Member.objects.bulk_create(
        Member(nickname=f"Member{n}", email=f"member{n}@example.org", last_login=start)
        for n in range(MEMBERS)
    )
    veterans, others = members[:VETERANS], members[VETERANS:]
    pairs = [(veteran, dice.choice(others)) for veteran in veterans * VETERANS_GAMES]
    pairs += [dice.sample(others, 2) for _ in range(GAMES - len(pairs))]
    dice.shuffle(pairs)
    matches = []
    for hour, (first, second) in enumerate(pairs):
        began = start + timedelta(hours=hour)
        ended = began + timedelta(hours=dice.randrange(1, 500))
        game = OldGame(ended, dice.randrange(2), dice.choice(["Axis", "Allies"]))
        matches.append(OldMatch(([first], [second]), began, [game]))
    enter(ladder, {member: dice.randrange(700, 1300) for member in members}, matches)


def pages() -> Iterator[tuple[str, str]]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from fieldpost.club.members.models import Member

    client = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})
    client.force_login(Member.objects.get(nickname="Member5000"))

    def fetch(path: str) -> None:
        assert client.get(path).status_code == 200

    for what, path in {
        "Standings of 10,000, first page": "/ladders/revised/",
        "Standings, last page": "/ladders/revised/?page=200",
        "Standings, finding a member": "/ladders/revised/?find=Member9000",
        "The page of a member with 1,000 games": "/members/Member0/",
        "The page of a member with about 20 games": "/members/Member9000/",
        "The list of ladders": "/ladders/",
        "The list of members": "/members/?page=100",
        "The list of 100,000 finished matches": "/ladders/revised/matches/?show=finished",
    }.items():
        wall, processor = timed(lambda path=path: fetch(path), RUNS)
        with CaptureQueriesContext(connection) as queries:
            fetch(path)
        yield what, f"{wall * 1000:.0f} ms ({processor * 1000:.0f} ms CPU), {len(queries)} queries"


def measure() -> Iterator[tuple[str, str]]:
    from django.db import transaction
    from django.db.models import F

    from fieldpost.club.games import results
    from fieldpost.club.games.models import Game
    from fieldpost.club.ladders import ledger, spreadsheets
    from fieldpost.club.ladders.models import Ladder, Posting

    ladder = Ladder.objects.get(slug="revised")
    fill(ladder)
    yield from pages()

    wall, processor = timed(lambda: list(spreadsheets.results_file(ladder)))
    yield "Exporting 100,000 results", f"{wall:.1f} s ({processor:.1f} s CPU)"

    # Moving every opening rating is the worst that a correction can do.
    ladder.entrants.update(opening=F("opening") + 1)
    changed = []
    wall, processor = timed(lambda: changed.append(ledger.replay(ladder)))
    rewritten = f"{changed[0]:,} of {Posting.objects.count():,} postings rewritten"
    yield "Replaying 100,000 games", f"{wall:.1f} s ({processor:.1f} s CPU), {rewritten}"

    cheats = Game.objects.filter(players__member__nickname="Member1")
    with transaction.atomic():
        wall, processor = timed(lambda: results.null(cheats))
        transaction.set_rollback(True)
    yield (
        "Nulling 1,000 games, with the letters, up to the commit",
        f"{wall:.1f} s ({processor:.1f} s CPU)",
    )


if __name__ == "__main__":
    run(measure)
