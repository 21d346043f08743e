"""Looking back on a long game between random players, through the club's routes."""

from collections.abc import Iterator

import msgspec

from benchmarks.club import run
from benchmarks.ladders import timed
from tools.random_player import RandomGame

ROUNDS, RUNS = 30, 5


def long_game():
    from django.utils import timezone

    from fieldpost.club.games.models import LogEntry, Snapshot
    from fieldpost.club.lobby import seating
    from fieldpost.club.members.models import Member

    member = Member.objects.create(
        nickname="Solo", email="s@example.org", last_login=timezone.now()
    )
    options = ["ladder", "victory-12"]
    end = seating.reserved_chain(member).end
    game = seating.open_game(
        member,
        edition="revised",
        options=options,
        side="Allies",
        opponent=member,
        chain_end=end,
        words="",
    )
    # It is played in memory, which is quicker, and stored as `games.play` would have stored it.
    player = RandomGame("revised", options, seed=1)
    kept, last = {}, len(player.locked)
    for step in player.play(ROUNDS):
        entries = [*player.locked[last:], *step.after.open_entries]
        if entries and entries[-1].chapter not in kept:
            kept[entries[-1].chapter] = last, step.before
        last = len(player.locked)
    kept[Snapshot.LATEST] = last, player.table
    game.snapshots.all().delete()
    game.log.all().delete()
    Snapshot.objects.bulk_create(
        Snapshot(game=game, chapter=chapter, last_entry=entry, body=table.snapshot().decode())
        for chapter, (entry, table) in kept.items()
    )
    LogEntry.objects.bulk_create(
        LogEntry(game=game, number=number, body=msgspec.json.encode(entry).decode())
        for number, entry in enumerate(player.locked, 1)
    )
    return game, player.table.game.state.round - 1


def measure() -> Iterator[tuple[str, str]]:
    from django.test import Client

    from fieldpost.club.history.positions import Past

    game, rounds = long_game()
    past, client = Past(game), Client(headers={"Host": "localhost"})
    yield "The game", f"{rounds} rounds, {past.last:,} entries"

    def fetch(path: str) -> None:
        assert client.get(f"/games/{game.number}/{path}").status_code == 200

    paths = {"The outline, once a page": "history/outline", "The charts": "charts/"}
    for name in ("G1NCMS", f"G{rounds}NCMS"):
        stop = past.outline.named(name)
        paths[f"A step to {name}"] = f"history/{stop.after}-{stop.entry}/state"
    for what, path in paths.items():
        wall, processor = timed(lambda path=path: fetch(path), RUNS)
        yield what, f"{wall * 1000:.0f} ms ({processor * 1000:.0f} ms CPU)"


if __name__ == "__main__":
    run(measure)
