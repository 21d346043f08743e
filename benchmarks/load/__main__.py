"""Orders a second, in an early and a late round: `python -m benchmarks.load`."""

import argparse
import asyncio
from contextlib import suppress
from statistics import quantiles
from time import monotonic, process_time

import psutil

from benchmarks.load import clubs, season, traffic

SECONDS_TO_WARM = 10
"""For the odds' kernels, which a server loads when it starts."""


def megabytes(processes: list[psutil.Process]) -> tuple[float, float]:
    """With each shared page counted once, and counted in every process that has it."""
    sizes = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info())
    return sum(size.pss for size in sizes) / 1e6, sum(size.rss for size in sizes) / 1e6


def seconds_used(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def spread(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100)
    return " / ".join(f"{1000 * cuts[percent - 1]:.0f}" for percent in (50, 95, 99)) + " ms"


async def measure(trial: clubs.Trial, options: argparse.Namespace) -> dict[str, str]:
    async with traffic.gathered(trial.club.url, trial.scripts, options.pages) as crowd:
        await asyncio.sleep(SECONDS_TO_WARM)
        processes, memory = trial.processes(), []
        began, used, own = monotonic(), seconds_used(processes), process_time()
        async with crowd.playing(options.rate):
            while (left := began + options.seconds - monotonic()) > 0:
                await asyncio.sleep(min(left, 10))
                everyone = trial.processes() + trial.database_processes()
                memory.append(await asyncio.to_thread(megabytes, everyone))
        took, tally = monotonic() - began, crowd.tally
        cores = (seconds_used(processes) - used) / took, (process_time() - own) / took
        await crowd.settle()
        for game in crowd.games[:: options.audit]:
            await game.audit(season.CLUB_KEY)
        return {
            "Orders a second": f"{len(tally.orders) / took:.0f}",
            "An order (50, 95, 99%)": spread(tally.orders),
            "Until another page shows it": spread(tally.updates),
            "Positions fetched a second": f"{len(tally.updates) / took:.0f}",
            "Requests that failed": str(tally.retries.total()),
            "Memory (shared once, in each)": "{:.0f} MB, {:.0f} MB".format(*max(memory)),
            "Cores used (club, players)": "{:.2f}, {:.2f}".format(*cores),
        }


def main() -> None:
    parser = clubs.parser(__doc__)
    parser.add_argument("--rounds", type=int, nargs="+", default=[30, 3], help="the latest first")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--audit", type=int, default=20, help="verify every Nth game afterwards")
    options = parser.parse_args()
    for round_ in options.rounds:
        with clubs.trial(options, round_, options.seconds) as trial:
            for what, figure in asyncio.run(measure(trial, options)).items():
                print(f"| Round {round_} | {what} | {figure} |", flush=True)


main()
