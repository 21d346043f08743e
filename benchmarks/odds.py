"""How fast the odds come, beside a plain solver and two other calculators.

`python -m benchmarks.odds` measures these alone. The other calculators are not run here: their
times are those recorded in `odds_battles.jsonl`, on another machine.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.plain_odds import Outcomes, plain_odds
from fieldpost.odds import Odds, battle_odds

Battle = dict[str, Any]

LINES = Path(__file__).with_name("odds_battles.jsonl").read_text().splitlines()
BATTLES: dict[str, Battle] = {battle["id"]: battle for battle in map(json.loads, LINES)}
UNDER_MS = {"land-3v2": 0.2, "sea-6v6": 0.6}
TIMES_FASTER = {"land-15v12": 3, "land-30v30-aa": 20, "sea-15v15": 5, "sea-35v35": 5}
TIMES_FASTER_IF_LARGE = 100
SECONDS_EACH = 1.0
STARTS = 5

# Linux hands a parent's `ru_maxrss` down to its child, so the child reads its own high-water mark.
PEAK_MEMORY = """
import json, sys
from fieldpost.odds import battle_odds
battle_odds(**json.loads(sys.argv[1]))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
WARM_UP = "from fieldpost.odds.asking import warm_up; warm_up()"


class Timing(NamedTuple):
    battle: Battle
    ms: float
    plain_ms: float

    @property
    def ratio(self) -> float:
        return self.battle["aacalc2_ms"] / self.ms

    @property
    def target(self) -> str:
        if limit := UNDER_MS.get(self.battle["id"]):
            return f"under {limit} ms: {'met' if self.ms < limit else 'missed'}"
        times = TIMES_FASTER.get(self.battle["id"], TIMES_FASTER_IF_LARGE)
        return f"{times} times: {'met' if self.ratio >= times else 'missed'}"


def question(battle: Battle) -> dict[str, Any]:
    names = ("attacker", "defender", "edition", "sea", "attacker_losses", "defender_losses")
    return {name: battle[name] for name in names} | {"low_luck": battle["dice"] == "low-luck"}


def median_ms(solve: Callable[[], Odds | Outcomes], battle: Battle, fewest: int) -> float:
    """Of as many calls as fit in a second. Every answer is checked, outside its time."""
    times: list[float] = []
    deadline = perf_counter() + SECONDS_EACH
    while len(times) < fewest or perf_counter() < deadline:
        start = perf_counter()
        answer = solve()
        times.append(perf_counter() - start)
        for outcome in Outcomes._fields:
            error = abs(getattr(answer, outcome) - battle[outcome])
            assert error <= battle["tolerance"], f"{battle['id']}: {outcome} is off by {error}"
    return median(times) * 1000


def timed(battle: Battle) -> Timing:
    ask = partial(battle_odds, **question(battle))
    ask()
    ours = median_ms(ask, battle, fewest=11)
    return Timing(battle, ours, median_ms(partial(plain_odds, battle), battle, fewest=1))


def in_fresh_process(code: str, *arguments: str, cache: str) -> tuple[float, str]:
    """Its seconds from start to exit, and what it prints."""
    start = perf_counter()
    printed = subprocess.check_output(
        [sys.executable, "-c", code, *arguments],
        env=os.environ | {"NUMBA_CACHE_DIR": cache},
        text=True,
    )
    return perf_counter() - start, printed


def start_figures() -> Iterator[tuple[str, str]]:
    largest = json.dumps(question(BATTLES["land-300v300-aa"]))
    with TemporaryDirectory() as cache, TemporaryDirectory() as empty:
        first, _ = in_fresh_process(WARM_UP, cache=cache)
        yield "Odds: a first start, which compiles every kernel", f"{first:.1f} s"
        starts = [in_fresh_process(WARM_UP, cache=cache)[0] for _ in range(STARTS)]
        yield "Odds: a later start, which loads them", f"{median(starts):.2f} s"
        for how, folder in (("loads", cache), ("compiles", empty)):
            _, kilobytes = in_fresh_process(PEAK_MEMORY, largest, cache=folder)
            what = f"Odds: peak memory for 300 v 300 with a gun, in a process that {how} kernels"
            yield what, f"{int(kilobytes) * 1024 / 1e6:.0f} MB"


def ms(time: float) -> str:
    return f"{time:,.0f} ms" if time >= 100 else f"{time:.3g} ms"


def report() -> Iterator[str]:
    yield "| Battle | Fieldpost | Plain solver | aacalc2 | TripleA | aacalc2 / Fieldpost | Target |"
    yield "| --- | ---: | ---: | ---: | ---: | ---: | --- |"
    for name, battle in BATTLES.items():
        timing = timed(battle)
        times = (timing.ms, timing.plain_ms, battle["aacalc2_ms"], battle["triplea_ms"])
        yield f"| {name} | {' | '.join(map(ms, times))} | {timing.ratio:,.1f} | {timing.target} |"
    yield "\n| What | Measured |\n| --- | --- |"
    for what, figure in start_figures():
        yield f"| {what} | {figure} |"


def main() -> None:
    for line in report():
        print(line, flush=True)


if __name__ == "__main__":
    main()
