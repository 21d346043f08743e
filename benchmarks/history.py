"""Looking back on a long game between random players, through the club's routes."""

from collections.abc import Iterator

from benchmarks.club import run
from benchmarks.ladders import timed
from benchmarks.long_games import LongGame

ROUNDS, RUNS = 30, 5


def long_game():
    from django.utils import timezone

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
    played = LongGame("revised", options, seed=1, rounds=ROUNDS)
    played.store(game, played.moments[-1])
    return game, played.moments[-1].table.game.state.round - 1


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
