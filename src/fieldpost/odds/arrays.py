"""The kinds of array that the solvers pass about."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]
Counts = NDArray[np.int64]
Records = NDArray[Any]
Record = Any
"""One of them, whose fields a kernel reads as attributes."""

Fire = tuple[Chances, Counts]
"""A side's volleys on land, by its losses: the chance of each number of hits, and the range of
those numbers that is worth counting."""
