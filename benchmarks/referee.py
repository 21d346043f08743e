"""How fast the referee takes an order, replays a game, and starts."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from fieldpost.referee import records, replay
from fieldpost.referee.play import apply
from tools.random_player import RandomGame

ROUNDS = 20
REPEATS = 11
FIELDPOST = Path(sys.executable).with_name("fieldpost")


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def long_game() -> tuple[str, list[float]]:
    """A random game of Revised that nobody wins early, and what each submission takes."""
    player = RandomGame("revised", ("ladder", "victory-12"), seed=1)
    submissions = [
        seconds(partial(step.before.play, step.seats, step.text, player.chain))
        for step in player.play(ROUNDS)
        if step.text
    ]
    assert player.table.game.state.round > ROUNDS
    return player.record(), submissions


def order_times(record: str) -> list[float]:
    times: list[float] = []

    def timed(*arguments):
        start = time.perf_counter()
        game = apply(*arguments)
        times.append(time.perf_counter() - start)
        return game

    with patch.object(records, "apply", timed):
        replay(record)
    return times


def spread(times: list[float]) -> str:
    slow = quantiles(times, n=100)[98]
    return f"{median(times) * 1000:.2f} ms median, {slow * 1000:.1f} ms at the 99th percentile"


def figures() -> Iterator[tuple[str, str]]:
    record, submissions = long_game()
    orders = order_times(record)
    yield f"An order in the referee ({len(orders):,} of them)", spread(orders)
    yield "A submission at a live table: read, played, rolled and written", spread(submissions)
    replays = [seconds(lambda: replay(record)) for _ in range(REPEATS)]
    lines = record.count("\n")
    yield f"Replaying {ROUNDS} rounds ({lines:,} lines)", f"{median(replays):.2f} s"
    for flags in (["--json"], []):
        command = [FIELDPOST, "referee", *flags, "-"]
        start = partial(
            subprocess.run, command, input=b"Edition: revised\n", capture_output=True, check=True
        )
        starts = [seconds(start) for _ in range(REPEATS)]
        what = " ".join(["fieldpost referee", *flags])
        yield f"`{what}` on a bare record, start to exit", f"{median(starts):.2f} s"
