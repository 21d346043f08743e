"""How a number may turn out, such as that of the survivors: as a histogram and as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from fieldpost.club.calculator.questions import Left
from fieldpost.club.charts.bars import Bar, Histogram
from fieldpost.odds.wording import percent

WORTH_A_ROW = 0.0005
MOST_ROWS = 30


@dataclass(frozen=True)
class Line:
    numbers: str
    likeliest: str
    chance: str
    at_least: str
    """The chance of the least of these numbers, or more."""
    peak: bool


@dataclass(frozen=True)
class Spread:
    title: str
    counted: str
    mean: float
    likeliest: Left
    likeliest_chance: str
    chart: Histogram
    lines: list[Line]
    """The highest numbers first."""
    pooled: int
    """How many numbers one bar stands for."""


def spread(title: str, counted: str, outcomes: Sequence[Left], tone: str, margin: float) -> Spread:
    pools, likeliest = _pools(outcomes), max(outcomes, key=lambda left: left.chance)
    bars, lines = [], []
    for pool in pools:
        least, chance = pool[0].number, sum(left.chance for left in pool)
        numbers = f"{least}\N{EN DASH}{pool[-1].number}" if len(pool) > 1 else str(least)
        at_least = sum(left.chance for left in outcomes if left.number >= least)
        words, peak = percent(chance, margin), max(pool, key=lambda left: left.chance)
        bars.append(Bar(str(least), chance, words, tone if pool[-1].number else "pale"))
        lines.append(
            Line(numbers, peak.likeliest, words, percent(at_least, margin), likeliest in pool)
        )
    mean = sum(left.number * left.chance for left in outcomes)
    summary = f"{title}: on average {mean:.1f}, most likely {likeliest.number}. A table follows."
    words = percent(likeliest.chance, margin)
    chart, pooled = Histogram(summary, bars), max(map(len, pools))
    return Spread(title, counted, mean, likeliest, words, chart, lines[::-1], pooled)


def _pools(outcomes: Sequence[Left]) -> list[list[Left]]:
    """Long tails are left out, and neighbours pooled until all fit. Nought stands alone."""
    known = {left.number: left for left in outcomes}
    likely = [left.number for left in outcomes if left.chance >= WORTH_A_ROW] or list(known)
    nought = [[known[0]]] if 0 in likely else []
    if not (some := [number for number in likely if number]):
        return nought
    row = [known.get(n, Left(n, 0.0, "")) for n in range(min(some), max(some) + 1)]
    step = ceil(len(row) / MOST_ROWS)
    return nought + [row[start : start + step] for start in range(0, len(row), step)]
