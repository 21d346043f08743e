"""A line chart. A page links `charts/charts.css` and includes `charts/line.html` with `chart`.

Everything is placed in percent, so the plot stretches to any width and its text does not shrink.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

Point = tuple[float, float]

MOST_POINTS = 160
MOST_STEPS = 5


@dataclass(frozen=True)
class Axis:
    label: str
    write: Callable[[float], str] = "{:g}".format
    span: tuple[float, float] | None = None
    """What it must cover. Without this, just the data."""
    finest: float = 1
    """The smallest step between two ticks."""

    def ticks(self, values: Sequence[float]) -> list[float]:
        """Round numbers, from at or below the least value to at or above the greatest."""
        covered = [*values, *(self.span or ())] or [0]
        low, high = min(covered), max(covered)
        rough = max((high - low) / MOST_STEPS, self.finest)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough * (1 - 1e-9))
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        return [round(step * n, 9) for n in range(first, max(last, first + 1) + 1)]


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]
    """From left to right."""


@dataclass(frozen=True)
class Band:
    """A shaded stretch behind the lines, between two edges that run from left to right."""

    name: str
    low: Sequence[Point]
    high: Sequence[Point]


@dataclass(frozen=True)
class Line:
    name: str
    path: str
    end: Point
    figures: list[tuple[str, str]]
    """The drawn points in words, for those who cannot see them."""


@dataclass(frozen=True)
class LineChart:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    summary: str = ""
    """What the chart shows, in a sentence that a screen reader says in its place."""
    band: Band | None = None

    @cached_property
    def _ticks(self) -> tuple[list[float], list[float]]:
        points = [point for series in self.series for point in series.points]
        points += [*self.band.low, *self.band.high] if self.band else []
        return self.x.ticks([x for x, _ in points]), self.y.ticks([y for _, y in points])

    def _place(self, x: float, y: float) -> Point:
        across, up = self._ticks
        left = 100 * (x - across[0]) / (across[-1] - across[0])
        return round(left, 2), round(100 * (up[-1] - y) / (up[-1] - up[0]), 2)

    @property
    def x_ticks(self) -> list[tuple[float, str]]:
        return [(self._place(x, 0)[0], self.x.write(x)) for x in self._ticks[0]]

    @property
    def y_ticks(self) -> list[tuple[float, str]]:
        return [(self._place(0, y)[1], self.y.write(y)) for y in self._ticks[1]]

    @property
    def band_path(self) -> str:
        around = [*self.band.high, *reversed(self.band.low)] if self.band else []
        return " ".join("{:g},{:g}".format(*self._place(x, y)) for x, y in around)

    @cached_property
    def lines(self) -> list[Line]:
        return [self._line(s.name, thinned(s.points)) for s in self.series if s.points]

    def _line(self, name: str, points: Sequence[Point]) -> Line:
        placed = [self._place(x, y) for x, y in points]
        figures = [(self.x.write(x), self.y.write(y)) for x, y in points]
        return Line(name, " ".join(f"{x:g},{y:g}" for x, y in placed), placed[-1], figures)


def thinned(points: Sequence[Point]) -> Sequence[Point]:
    """About `MOST_POINTS` at most: both ends, and the peak and trough of each stretch."""
    if len(points) <= MOST_POINTS:
        return points
    size = math.ceil(2 * len(points) / MOST_POINTS)
    stretches = (points[start : start + size] for start in range(0, len(points), size))
    extremes = (pick(stretch, key=itemgetter(1)) for stretch in stretches for pick in (min, max))
    return sorted({points[0], points[-1], *extremes})
