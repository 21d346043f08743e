"""The states that a side can be in at sea, and all that the battle needs to know of each.

Some hits pass over aircraft and others over submarines, so a fleet is not one line but four
queues: aircraft, surface ships, submarines, and the free hits of its battleships. A state is how
many it has lost from each, and whether its submarines have left. States are numbered so that a
battle only ever goes to higher numbers.
"""

import numpy as np

from fieldpost.odds.arrays import Chances, Counts, Records
from fieldpost.odds.kernels import inner, kernel

FACES = 6
AIR, SURFACE, SUBMARINE, FREE_HITS, DIVED = range(5)
ANYTHING, SHIPS, NO_SUBMARINES, AIR_ROOM, SUBMARINE_ROOM = range(5)
DIVING, SINKING, RESTING, WAYS = range(6, 10)
AGAINST_AIRCRAFT = 3
"""Added to a reach, for the order of losses that holds against aircraft alone."""
NEVER = 1 << 20

STATE = np.dtype(
    [
        ("air_lost", np.int64),
        ("surface_lost", np.int64),
        ("submarines_out", np.int64),  # sunk or dived
        ("alive", np.int64),
        ("fighting", np.int64),
        ("present", np.int64),  # a bit for each element, as for the next three
        ("armed", np.int64),
        ("escorts", np.int64),  # all but the transports that are lost last
        ("armed_escorts", np.int64),
        ("destroyer", np.int64),
        ("worth", np.int64),
        ("after_diving", np.int64),
        ("without_transports", np.int64),
        ("rested", np.int64),  # mended and surfaced, for the next wave
    ]
)


@kernel
def queues_of(troops: Records) -> tuple[Counts, Counts]:
    """For each queue, the troop of each unit in it, and its length. Free hits count as troop -1."""
    lengths, size = np.zeros(4, np.int64), 0
    for place in range(len(troops)):
        size += troops[place].units * (1 + troops[place].free_hits)
    queues = np.full((4, size + 1), NEVER)
    for place in range(len(troops)):
        troop = troops[place]
        for _ in range(troop.units):
            queues[troop.element, lengths[troop.element]] = place
            lengths[troop.element] += 1
            for _ in range(troop.free_hits):
                queues[FREE_HITS, lengths[FREE_HITS]] = -1
                lengths[FREE_HITS] += 1
    return queues, lengths


@kernel
def chart(
    troops: Records, queues: Counts, lengths: Counts, reaches: int, waves: bool, dives: bool
) -> tuple[Counts, Counts]:
    """Every state that the battle can reach: its losses by queue, and the states that it leads to.

    Those are for a hit of each reach, for diving, for losing the transports, and for resting.
    `reaches` has a bit for each reach that the enemy's hits can have.
    """
    strides = np.ones(6, np.int64)
    for queue in range(5):
        strides[queue + 1] = strides[queue] * (lengths[queue] + 1 if queue < DIVED else 1 + dives)
    numbers = np.full(strides[5], -1)
    lost, ways = np.zeros(5, np.int64), np.zeros(WAYS, np.int64)
    # Resting leads back to an earlier state, so it takes another pass to find what follows.
    numbers[_damage(troops) * strides[FREE_HITS]], count, fresh = 0, 0, True
    while fresh:
        count, fresh = 0, False
        for code in range(len(numbers)):
            if numbers[code] >= 0:
                numbers[code], count = count, count + 1
                _ways(troops, queues, lengths, strides, code, reaches, waves, lost, ways)
                for way in ways:
                    if numbers[way] < 0:
                        numbers[way], fresh = 0, fresh or bool(way < code)
    losses, leads = np.zeros((count, 5), np.int64), np.zeros((count, WAYS), np.int64)
    for code in range(len(numbers)):
        state = numbers[code]
        if state >= 0:
            _ways(troops, queues, lengths, strides, code, reaches, waves, losses[state], ways)
            for lead in range(WAYS):
                leads[state, lead] = numbers[ways[lead]]
    return losses, leads


@kernel
def fresh_state(troops: Records, losses: Counts) -> int:
    """The state in which the side begins. It is the first, unless resting mends old damage."""
    state = 0
    while losses[state, FREE_HITS] < _damage(troops):
        state += 1
    return state


@inner
def _damage(troops: Records) -> int:
    taken = 0
    for place in range(len(troops)):
        taken += troops[place].units * troops[place].hits
    return taken


@inner
def _ways(
    troops: Records,
    queues: Counts,
    lengths: Counts,
    strides: Counts,
    code: int,
    reaches: int,
    waves: bool,
    lost: Counts,
    ways: Counts,
) -> None:
    """Unpack a state's code into `lost`, and put the codes that it leads to in `ways`."""
    for queue in range(5):
        lost[queue] = code % strides[queue + 1] // strides[queue]
    for way in range(DIVING):
        first, reach, ways[way] = NEVER, way % AGAINST_AIRCRAFT, code
        passed = AIR if reach == SHIPS else SUBMARINE if reach == NO_SUBMARINES else -1
        for queue in range(4 if reaches >> way & 1 else 0):
            place = queues[queue, lost[queue]]
            if way >= AGAINST_AIRCRAFT and 0 <= place < NEVER:
                place = troops[place].place_against_aircraft
            if place < first and queue != passed and not (queue == SUBMARINE and lost[DIVED]):
                first, ways[way] = place, code + strides[queue]
    can_dive = strides[5] > strides[DIVED] and lost[SUBMARINE] < lengths[SUBMARINE]
    ways[DIVING] = code + strides[DIVED] * (can_dive and not lost[DIVED])
    ways[SINKING] = ways[RESTING] = code
    afloat = lengths[SURFACE] - lost[SURFACE]
    if afloat and troops[queues[SURFACE, lost[SURFACE]]].lost_last:
        ways[SINKING] += afloat * strides[SURFACE]
    if waves:
        spent = lengths[FREE_HITS]
        for place in queues[SURFACE, lost[SURFACE] : lengths[SURFACE]]:
            spent -= troops[place].free_hits
        ways[RESTING] += (spent - lost[FREE_HITS]) * strides[FREE_HITS] - lost[DIVED] * strides[
            DIVED
        ]


@kernel
def describe(
    troops: Records,
    queues: Counts,
    lengths: Counts,
    losses: Counts,
    leads: Counts,
    states: Records,
    counts: Counts,
) -> None:
    """Fill in each state's record, and its row in the table of survivors."""
    for number in range(len(losses)):
        state, lost = states[number], losses[number]
        state.air_lost, state.surface_lost = lost[AIR], lost[SURFACE]
        state.submarines_out = lengths[SUBMARINE] if lost[DIVED] else lost[SUBMARINE]
        state.after_diving, state.without_transports = leads[number, DIVING], leads[number, SINKING]
        state.rested = leads[number, RESTING]
        for element in range(3):
            bit = 0 if element == SUBMARINE and lost[DIVED] else 1 << element
            for index in range(lost[element], lengths[element]):
                troop = troops[queues[element, index]]
                counts[number, troop.column] += 1
                state.alive += 1
                state.worth += troop.worth
                state.fighting += bit > 0
                state.destroyer |= troop.destroyer
                state.present |= bit
                state.armed |= bit if troop.dice else 0
                state.escorts |= 0 if troop.lost_last else bit
                state.armed_escorts |= bit if troop.dice and not troop.lost_last else 0


@kernel
def tracks(losses: Counts, leads: Counts, depth: int, orders: int) -> Records:
    """For each order of losses, each state and each number up to `depth`, five things.

    The state after so many hits of each reach; and the most hits that can fall on anything before
    more aircraft than that number are lost, or more submarines.
    """
    tables = np.empty((orders, len(leads), 5, depth + 1), np.int32)
    for order in range(orders):
        for state in range(len(leads) - 1, -1, -1):
            _track(tables[order], state, leads[state, order * AGAINST_AIRCRAFT :], losses)
    return tables


@inner
def _track(table: Records, state: int, leads: Counts, losses: Counts) -> None:
    for reach in range(3):
        table[state, reach, 0] = state
        for hits in range(table.shape[2] - 1):
            table[state, reach, hits + 1] = table[leads[reach], reach, hits]
    following = leads[ANYTHING]
    for row, queue in ((AIR_ROOM, AIR), (SUBMARINE_ROOM, SUBMARINE)):
        falls = losses[following, queue] - losses[state, queue]
        for most in range(table.shape[2]):
            if following == state:
                table[state, row, most] = NEVER
            else:
                room = table[following, row, most - falls] + 1 if most >= falls else 0
                table[state, row, most] = room


@kernel
def volleys(
    troops: Records, queues: Counts, lengths: Counts, first: int, second: int, low_luck: bool
) -> tuple[Chances, Counts]:
    """The hits of two elements firing together, by the losses of each; and one more than the most.

    A second element of -1 is none.
    """
    rows, columns, most = lengths[first] + 1, lengths[second] + 1 if second >= 0 else 1, 0
    for place in range(len(troops)):
        if troops[place].element == first or troops[place].element == second:
            most += troops[place].units * max(troops[place].dice, 1)
    chances, ends = np.zeros((rows, columns, most + 2)), np.ones((rows, columns), np.int64)
    strengths = np.zeros((rows, columns), np.int64)
    chances[-1, -1, 0] = 1.0
    for cell in range(rows * columns - 2, -1, -1):
        row, column = cell // columns, cell % columns
        if column < columns - 1:
            troop, without = troops[queues[second, column]], (row, column + 1)
        else:
            troop, without = troops[queues[first, row]], (row + 1, column)
        strength = strengths[row, column] = strengths[without] + troop.strength
        volley = chances[row, column]
        if low_luck:
            certain, rest = strength // FACES, strength % FACES
            volley[certain], volley[certain + 1] = 1 - rest / FACES, rest / FACES
            ends[row, column] = certain + 1 + (rest > 0)
            continue
        end = ends[row, column] = ends[without] + troop.dice
        for hits in range(end):
            volley[hits] = chances[without[0], without[1], hits]
        for _ in range(troop.dice):
            for hits in range(end - 1, 0, -1):
                volley[hits] += (volley[hits - 1] - volley[hits]) * troop.chance
            volley[0] *= 1 - troop.chance
    return chances, ends
