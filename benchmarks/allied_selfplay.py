"""How well the computer plays Allied: `python -m benchmarks.allied_selfplay [GAMES]`."""

import sys
import traceback
from collections import Counter
from random import Random
from statistics import median
from time import process_time

from fieldpost.allied.charts import COLOURS
from fieldpost.allied.live.table import AlliedTable
from fieldpost.allied.preview import preview
from fieldpost.allied.settings import DEFAULTS
from fieldpost.bot import Level
from fieldpost.bot.allied import orders_for
from fieldpost.bot.allied.selfplay import tables

FIRST_SEED = 10_000
"""The player was tuned on lower ones."""
TARGETS: dict[Level, int] = {"random": 95, "easy": 75}
SIZES = (3, 5, 8)


class Tally:
    def __init__(self) -> None:
        self.faults = Counter[str]()
        self.lines = Counter[str]()
        """Those of `strong`, by what became of them."""
        self.seconds: list[float] = []

    def play(self, levels: dict[str, Level], strong: str, seed: int) -> tuple[bool, int]:
        """Whether `strong` won alone, and the game's length."""
        before = None
        try:
            for table in tables(DEFAULTS, levels, seed):
                if table.stored.state.round > DEFAULTS.last_round:
                    self.faults["stalled"] += 1
                    return False, table.round
                if before:
                    self._count(before, table, strong)
                before = table
        except Exception:
            traceback.print_exc()
            self.faults["crashed"] += 1
            return False, 0
        return table.stored.state.winner == strong, table.stored.state.round

    def _count(self, before: AlliedTable, after: AlliedTable, strong: str) -> None:
        self.faults.update(outcome.status for outcome in after.stored.outcomes)
        own = [outcome for outcome in after.stored.outcomes if outcome.player == strong]
        self.lines.update(outcome.status for outcome in own)
        if any(outcome.status != "done" for outcome in own):
            alone = preview(before.stored.state, strong, "\n".join(one.text for one in own))
            self.lines["foreseeable"] += sum(one.status != "done" for one in alone.lines)
        if own and before.round % 4 == 1:
            view, start = before.view(strong), process_time()
            orders_for(view, "strong", Random(0))
            self.seconds.append(process_time() - start)


def main(games: int) -> None:
    """`games` in all, shared evenly among the pairings."""
    tally, each = Tally(), max(1, games // (len(TARGETS) * len(SIZES)))
    print("| One `strong` among | Players | Won | Target | Rounds, median |")
    print("| --- | ---: | ---: | --- | ---: |")
    for others, target in TARGETS.items():
        for size in SIZES:
            results = []
            for seed in range(FIRST_SEED, FIRST_SEED + each):
                levels = dict.fromkeys(COLOURS[:size], others)
                levels[strong := COLOURS[seed % size]] = "strong"
                results.append(tally.play(levels, strong, seed))
            won, rounds = sum(won for won, _ in results), median(rounds for _, rounds in results)
            met = "met" if 100 * won >= target * each else "missed"
            cells = (f"`{others}`", size, f"{won} of {each}", f"{target}%: {met}", f"{rounds:g}")
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    faults, lines, seconds = tally.faults, tally.lines, tally.seconds
    print(
        f"\nAll levels: {faults['rejected']} lines rejected, {faults['dropped']} dropped, "
        f"{faults['crashed']} games crashed, {faults['stalled']} stalled.\n"
        f"`strong`: {lines.total() - lines['foreseeable']:,} lines, "
        f"{lines['annulled'] + lines['partly done']} annulled in whole or part, "
        f"{lines['foreseeable']} of which it could have foreseen.\n"
        f"One seat's orders: {median(seconds) * 1000:.1f} ms median, "
        f"{max(seconds) * 1000:.1f} ms at most, of {len(seconds):,} rounds."
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
