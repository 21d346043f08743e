"""How well and how fast the computer plays Axis & Allies: `python -m benchmarks.computer GAMES`.

GAMES are played for each edition, side and opponent, on seeds that were not used in tuning.
"""

import sys
import time
from collections.abc import Iterator
from itertools import product
from statistics import median

from fieldpost.bot import Level
from fieldpost.bot.staff.selfplay import play_game
from fieldpost.referee.editions import EDITIONS

FIRST_SEED = 10_000
ROUNDS = 30


def speed(games: int = 3) -> str:
    levels: dict[str, Level] = {"Axis": "strong", "Allies": "strong"}
    play_game("revised", (), levels, 0, 1)  # It loads the odds' kernels.
    times = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        start = time.perf_counter()
        rounds = play_game("revised", (), levels, seed, 10).rounds
        times.append((time.perf_counter() - start) / rounds)
    return f"{median(times):.2f} s"


def rows(games: int, editions: list[str]) -> Iterator[str]:
    """A refused order, a crash or a stall is raised, and ends the run."""
    opponents: tuple[Level, ...] = ("random", "easy")
    for edition, side in product(editions, ("Axis", "Allies")):
        cells = []
        for opponent in opponents:
            levels: dict[str, Level] = {"Axis": opponent, "Allies": opponent, side: "strong"}
            seeds = range(FIRST_SEED, FIRST_SEED + games)
            played = [play_game(edition, (), levels, seed, ROUNDS) for seed in seeds]
            won = [game.rounds for game in played if game.winners == (side,)]
            cells.append(f"{len(won)} of {games}, in {median(won or [0]):g} rounds")
        yield f"| {EDITIONS[edition].base.title} | {side} | {' | '.join(cells)} |"


if __name__ == "__main__":
    print(f"A round of Revised, with `strong` on both sides: {speed()}\n")
    print("| Edition | `strong` plays | Won against `random` | Won against `easy` |")
    print("| --- | --- | --- | --- |")
    for row in rows(int(sys.argv[1]) if sys.argv[1:] else 40, sys.argv[2:] or list(EDITIONS)):
        print(row, flush=True)
