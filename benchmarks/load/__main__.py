"""Orders a second, in an early and a late round: `python -m benchmarks.load`."""

import argparse
import asyncio
from collections import Counter
from contextlib import suppress
from statistics import quantiles
from time import monotonic, process_time

import psutil

from benchmarks.load import clubs, season, traffic

SECONDS_TO_WARM = 10
LOADS = ((0.5, True), (0.75, True), (1, True), (1, False))
"""A share of the rate, and whether pages fetch each position that they hear of."""
HEADINGS = (
    "| Round | Pages | Orders due | Answered | An order: 50 / 95 / 99% | Until others see it "
    "| Failed | Memory: shared once / in each | Cores: club + players |"
)


def megabytes(processes: list[psutil.Process]) -> tuple[float, float]:
    """With each shared page counted once, and counted in every process that has it."""
    sizes = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info())
    return sum(size.pss for size in sizes) / 1e6, sum(size.rss for size in sizes) / 1e6


def seconds_used(processes: list[psutil.Process]) -> float:
    """That of a process which has ended, as one that draws a map does, is with its parent's."""
    seconds = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def spread(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100)
    return " / ".join(f"{1000 * cuts[percent - 1]:.0f}" for percent in (50, 95, 99)) + " ms"


async def measure(
    trial: clubs.Trial, crowd: traffic.Crowd, rate: float, seconds: float
) -> list[str]:
    tally, processes = crowd.tally, trial.processes()
    tally.orders, tally.updates, tally.retries = [], [], Counter()
    began, used, own = monotonic(), seconds_used(processes), process_time()
    async with crowd.playing(rate):
        await asyncio.sleep(seconds)
        answered, took = len(tally.orders), monotonic() - began
        cores = (seconds_used(processes) - used) / took, (process_time() - own) / took
    await crowd.settle()
    memory = megabytes(trial.processes() + trial.database_processes())
    return [
        f"{answered / took:.0f}",
        spread(tally.orders),
        spread(tally.updates) if tally.pages_fetch else "",
        str(tally.retries.total()),
        "{:.0f} / {:.0f} MB".format(*memory),
        "{:.2f} + {:.2f}".format(*cores),
    ]


async def run(trial: clubs.Trial, round_: int, options: argparse.Namespace) -> None:
    async with traffic.gathered(trial.club.url, trial.scripts, options.pages) as crowd:
        await measure(trial, crowd, options.rate / 2, SECONDS_TO_WARM)
        for share, fetch in LOADS:
            crowd.tally.pages_fetch, rate = fetch, share * options.rate
            figures = await measure(trial, crowd, rate, options.seconds)
            row = [str(round_), "fetch" if fetch else "listen", f"{rate:g}", *figures]
            print("|", " | ".join(row), "|", flush=True)
        for game in crowd.games[:: options.audit]:
            await game.audit(season.CLUB_KEY)


def main() -> None:
    parser = clubs.parser(__doc__)
    parser.add_argument("--rounds", type=int, nargs="+", default=[30, 3], help="the latest first")
    parser.add_argument("--seconds", type=float, default=30, help="of each load")
    parser.add_argument("--audit", type=int, default=20, help="verify every Nth game afterwards")
    options = parser.parse_args()
    seconds = SECONDS_TO_WARM / 2 + options.seconds * sum(share for share, _ in LOADS)
    print(HEADINGS)
    for round_ in options.rounds:
        with clubs.trial(options, round_, seconds) as trial:
            asyncio.run(run(trial, round_, options))


main()
