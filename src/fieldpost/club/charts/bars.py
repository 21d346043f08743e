"""Bars. A page links `charts/bars.css`, and includes `charts/histogram.html` or `shares.html`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

MOST_LABELS = 9
DWARFING = 3
"""A first bar this many times as high as any other is broken off, so that the rest can be seen."""


@dataclass(frozen=True)
class Bar:
    label: str
    size: float
    words: str
    """The size, as it is to be read."""
    tone: str = ""
    """`red`, `blue`, `dark` or `pale`."""


@dataclass(frozen=True)
class Column:
    bar: Bar
    height: str
    broken: bool
    labelled: bool
    figured: bool


@dataclass(frozen=True)
class Histogram:
    summary: str
    bars: Sequence[Bar]

    @cached_property
    def columns(self) -> list[Column]:
        sizes = [bar.size for bar in self.bars]
        rest = max(sizes[1:], default=0)
        broken = len(sizes) > MOST_LABELS and sizes[0] > DWARFING * rest > 0
        top = rest * 1.25 if broken else max(sizes, default=0) or 1
        peak = max(range(broken, len(sizes)), key=sizes.__getitem__, default=0)
        every = math.ceil(len(sizes) / MOST_LABELS)
        return [
            Column(
                bar,
                f"{min(bar.size / top, 1):.1%}",
                broken=bar.size > top,
                labelled=place % every == 0,
                figured=every == 1 or place == peak or bar.size > top,
            )
            for place, bar in enumerate(self.bars)
        ]


@dataclass(frozen=True)
class Shares:
    """One bar, divided among sizes that add up to 1."""

    bars: Sequence[Bar]

    @property
    def parts(self) -> list[tuple[Bar, str]]:
        return [(bar, f"{bar.size:z.2%}") for bar in self.bars]
