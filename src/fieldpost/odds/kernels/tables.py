"""Tables of survivors."""

import numpy as np

from fieldpost.odds.arrays import Chances, Counts
from fieldpost.odds.kernels import inner, kernel


@kernel
def merged(counts: Counts, chances: Chances) -> tuple[Counts, Chances]:
    """A table of survivors with the most units first, and with rows that are alike made one."""
    totals, most = np.zeros(len(chances), np.int64), 0
    for row in range(len(chances)):
        for count in counts[row]:
            totals[row] += count
        most = max(most, totals[row])
    # The rows of each total that have been kept so far form a chain.
    heads, links, sums = np.full(most + 1, -1), np.full(len(chances), -1), np.zeros(len(chances))
    for row in range(len(chances)):
        twin = heads[totals[row]]
        while twin >= 0 and not _alike(counts[twin], counts[row]):
            twin = links[twin]
        if twin < 0:
            twin, links[row], heads[totals[row]] = row, heads[totals[row]], row
        sums[twin] += chances[row]
    table, column, rows = np.empty(counts.shape, np.int64), np.empty(len(chances)), 0
    for total in range(most, -1, -1):
        row = heads[total]
        while row >= 0:
            for index in range(counts.shape[1]):
                table[rows, index] = counts[row, index]
            column[rows], rows, row = sums[row], rows + 1, links[row]
    return table[:rows], column[:rows]


@inner
def _alike(one: Counts, other: Counts) -> bool:
    index = 0
    while index < len(one) and one[index] == other[index]:
        index += 1
    return index == len(one)
