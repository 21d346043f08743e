"""How fast a round of Allied is evaluated: `python -m benchmarks.allied`."""

from collections.abc import Iterator
from functools import partial

from benchmarks.referee import seconds, spread
from fieldpost.allied.charts import COLOURS
from fieldpost.allied.preview import preview
from fieldpost.allied.settings import Settings
from tools.allied_orders import play_round, random_game

GAMES = 10
FULL_LENGTH = Settings(earliest_end=24)


def figures() -> Iterator[tuple[str, str]]:
    games = (random_game(COLOURS, seed, FULL_LENGTH) for seed in range(GAMES))
    rounds = [one for game in games for one in game if one.before.round and len(one.orders) == 8]
    lines = sum(len(one.step.outcomes) for one in rounds) // len(rounds)
    times = [seconds(partial(play_round, one.before, one.orders)) for one in rounds]
    what = f"A round of Allied for eight, read and evaluated ({len(rounds)}, of {lines} lines each)"
    yield what, spread(times)
    previews = [seconds(partial(preview, one.before, "Red", one.orders["Red"])) for one in rounds]
    yield "A preview of one player's orders", spread(previews)


if __name__ == "__main__":
    for what, figure in figures():
        print(f"| {what} | {figure} |")
