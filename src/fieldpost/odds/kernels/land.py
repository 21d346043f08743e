"""A land battle as a grid of chances, by the defender's losses and then the attacker's.

The last row, and the columns from `stop` on, are where the battle ends. Chance only flows down
and to the right. So one sweep in that order plays all rounds at once, if each cell's round of
nothing but misses is divided out. To play a single round, sweep into a second grid.
"""

import numpy as np

from fieldpost.odds.arrays import Chances, Counts, Fire
from fieldpost.odds.kernels import inner, kernel

NEGLIGIBLE = 1e-15


@kernel
def first_round(start: Chances, opening: Chances, defence: Fire, attackers: int) -> Chances:
    """The grid after the attacker has scored by `opening`, against defenders as in `start`."""
    (answers, bands), last = defence, len(start) - 1
    grid = np.zeros((last + 1, attackers + 1))
    for lost in range(last + 1):
        if start[lost] == 0:
            continue
        for scored in range(len(opening)):
            chance = start[lost] * opening[scored]
            if chance > NEGLIGIBLE:
                row = min(lost + scored, last)
                for hits in range(bands[lost, 0], bands[lost, 1]):
                    grid[row, min(hits, attackers)] += chance * answers[lost, hits]
    return grid


@kernel
def spread(
    grid: Chances, into: Chances, attack: Fire, defence: Fire, stop: int, to_the_end: bool
) -> float:
    """Sweep cell by cell, which suits low luck's four outcomes. Returns the rounds fought."""
    (scores, score_bands), (answers, answer_bands) = attack, defence
    last_row, last_column = grid.shape[0] - 1, grid.shape[1] - 1
    rounds = 0.0
    for row in range(last_row):
        for column in range(stop):
            visits = grid[row, column]
            if visits <= NEGLIGIBLE:
                grid[row, column] = 0.0
                continue
            if to_the_end:
                visits /= 1 - scores[column, 0] * answers[row, 0]
            rounds += visits
            for scored in range(score_bands[column, 0], score_bands[column, 1]):
                below, chance = min(row + scored, last_row), visits * scores[column, scored]
                for hits in range(answer_bands[row, 0], answer_bands[row, 1]):
                    into[below, min(column + hits, last_column)] += chance * answers[row, hits]
            grid[row, column] = 0.0
    return rounds


@kernel
def gather(
    grid: Chances,
    into: Chances,
    attack: Fire,
    defence: Fire,
    stop: int,
    to_the_end: bool,
    dice: Chances,
) -> float:
    """The same for ordinary dice, row by row, by Horner's rule.

    A row's defenders roll the dice of the next row's and one more, which hits with the chance in
    `dice`. So all that is bound for a row is gathered with that one die applied between source
    rows, and the whole volley is applied only once. Defenders are the rows because artillery
    changes the attackers' dice.
    """
    last_row, width = grid.shape[0] - 1, grid.shape[1]
    exactly, at_least, reach = _by_hits(attack, stop)
    spans = np.zeros((last_row + 1, 2), np.int64)
    pair = np.zeros((2, width + 1))
    rounds = 0.0
    for row in range(last_row + 1):
        weights = at_least if row == last_row else exactly
        bound = pair[_bound_for(row, grid, spans, weights, reach, dice, pair), 1:]
        rounds += _settle(grid, into, row, bound, exactly[0], defence, stop, to_the_end, spans[row])
    for row in range(last_row):
        for column in range(stop):
            grid[row, column] = 0.0
    return rounds


@kernel
def _by_hits(attack: Fire, stop: int) -> tuple[Chances, Chances, Counts]:
    """The attacker's fire turned on its side, and for each score the columns that can make it."""
    chances, bands = attack
    most = 1
    for lost in range(stop):
        most = max(most, bands[lost, 1])
    exactly, at_least = np.zeros((most, len(chances))), np.zeros((most, len(chances)))
    reach = np.zeros((most, 2), np.int64)
    for lost in range(stop):
        total = 0.0
        for hits in range(bands[lost, 1] - 1, -1, -1):
            total += chances[lost, hits]
            exactly[hits, lost], at_least[hits, lost] = chances[lost, hits], total
            reach[hits, 1] = lost + 1
            if hits < bands[lost, 0] and reach[hits, 0] == lost:
                reach[hits, 0] += 1
    return exactly, at_least, reach


@inner
def _bound_for(
    row: int,
    grid: Chances,
    spans: Counts,
    weights: Chances,
    reach: Counts,
    dice: Chances,
    pair: Chances,
) -> int:
    """All that earlier rows send to this one, before this row's own dice are applied.

    It is built in the two rows of `pair` by turns, each with a blank column in front. Returns
    the one that holds it.
    """
    width, one = grid.shape[1], np.uint64(1)
    low, high, turn, hit = width, 0, 0, 0.0
    pair[:] = 0.0
    for source in range(max(row - len(weights) + 1, 0), row + 1):
        scored = row - source
        first = max(spans[source, 0], 0 if row == len(grid) - 1 else reach[scored, 0])
        end = min(spans[source, 1], reach[scored, 1])
        high = min(high + (low < high), width)
        if first < end:
            low, high = min(low, first), max(high, end)
        before, after, cells, weight = pair[turn], pair[1 - turn], grid[source], weights[scored]
        share = 1.0 if first < end else 0.0
        # Unsigned, since a check for negative indices would keep this loop from being vectorized.
        for column in range(np.uint64(low), np.uint64(high)):
            rolled = before[column + one] + (before[column] - before[column + one]) * hit
            after[column + one] = rolled + cells[column] * weight[column] * share
        after[width] += before[width] * hit  # More hits than attackers.
        turn, hit = 1 - turn, dice[source] if scored else 0.0
    return turn


@inner
def _settle(
    grid: Chances,
    into: Chances,
    row: int,
    bound: Chances,
    misses: Chances,
    defence: Fire,
    stop: int,
    to_the_end: bool,
    span: Counts,
) -> float:
    """Apply a row's whole volley, and leave in `grid` how often each of its cells is fought."""
    first, end = defence[1][row, 0], defence[1][row, 1]
    volley, cells, targets = defence[0][row], grid[row], into[row]
    last, rounds = len(cells) - 1, 0.0
    for column in range(last + 1):
        chance, visits = bound[column], 0.0
        fought = column < stop and row < len(grid) - 1
        if fought:
            visits = cells[column]
            if to_the_end:
                visits = (visits + chance * volley[0]) / (1 - misses[column] * volley[0])
            visits *= visits > NEGLIGIBLE
            chance += visits * misses[column]
        if chance > NEGLIGIBLE:
            inside = max(min(end, last - column), first)
            reached, hits = targets[column + first :], volley[first:inside]
            for index in range(len(hits)):
                reached[index] += chance * hits[index]
            overkill = 0.0
            for hit in volley[inside:end]:
                overkill += hit
            targets[last] += chance * overkill
        if fought:
            cells[column] = visits
        if visits:
            span[0], span[1] = span[0] if rounds else column, column + 1
            rounds += visits
    return rounds


@kernel
def tally(grid: Chances, on_foot: int, outcomes: Chances, defenders: Chances) -> Chances:
    """Add up a finished grid. Returns the chance of each number of the attacker's losses.

    `outcomes` gains both destroyed, defender left, attacker left, both left, and territory
    taken, which needs fewer losses than `on_foot`.
    """
    last_row, last_column = grid.shape[0] - 1, grid.shape[1] - 1
    attackers = np.zeros(last_column + 1)
    for row in range(last_row + 1):
        cells, total = grid[row], 0.0
        for column in range(last_column):
            attackers[column] += cells[column]
            total += cells[column]
        wiped_out = cells[last_column]
        attackers[last_column] += wiped_out
        defenders[row] += total + wiped_out
        outcomes[0 if row == last_row else 1] += wiped_out
        outcomes[2 if row == last_row else 3] += total
    for column in range(on_foot):
        outcomes[4] += grid[last_row, column]
    return attackers
