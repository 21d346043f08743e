"""Looking back on a long game between random players, through the club's routes."""

from collections.abc import Iterator
from uuid import uuid4

from benchmarks.club import run
from benchmarks.ladders import timed
from tools.random_player import RandomGame

ROUNDS, RUNS = 30, 11


def long_game():
    from django.db import transaction
    from django.utils import timezone

    from fieldpost.club.games import play
    from fieldpost.club.games.models import Snapshot
    from fieldpost.club.lobby import seating
    from fieldpost.club.members.models import Member

    member = Member.objects.create(
        nickname="Solo", email="s@example.org", last_login=timezone.now()
    )
    options = ["victory-12"]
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
    player = RandomGame("revised", options, seed=1)
    with transaction.atomic():
        while True:
            table = player.table = game.snapshots.get(chapter=Snapshot.LATEST).table
            if table.winner or table.game.state.round > ROUNDS:
                return game, table.game.state.round - 1
            seats = next(one for one in table.sides.values() if table.waiting_for[0] in one)
            view = table.view(seats)
            orders = player.decide(view, seats) or play.Undo(view.undo[-1].number)
            play.submit(game.number, member, orders, step=table.step, key=uuid4().hex)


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
