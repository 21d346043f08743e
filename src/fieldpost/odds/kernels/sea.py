"""A sea battle as chances over pairs of states, the attacker's and the defender's.

Each pair is met at three moments of a round: its start, after the submarines' opening fire, and
its end. Chance only flows to higher states. So one sweep plays all rounds at once, if each pair's
round of nothing but misses is divided out. With a limit on rounds there is a sweep for each.
"""

from typing import NamedTuple

import numpy as np

from fieldpost.odds.arrays import Chances, Counts, Record, Records
from fieldpost.odds.kernels import inner, kernel

NEGLIGIBLE = 1e-15
FAINT = 1e-17
"""For one of the many ways from one pair to the next."""

AIR, SURFACE, SUBMARINE = 1, 2, 4
ANYTHING, SHIPS, NO_SUBMARINES, AIR_ROOM, SUBMARINE_ROOM = range(5)
MIDDLE, END, START, NEXT_START = range(4)


class Habits(NamedTuple):
    """When one side's submarines fire and leave."""

    fire_first: bool
    foiled_by_destroyer: bool
    still_fire_first: bool
    """When foiled: their victims fire back, but they shoot before they can be sunk."""
    pinned_by_destroyer: bool
    dive_at_once: bool
    dive_under_fire: bool
    dive_after_round: bool


class Fleet(NamedTuple):
    """One side, as `fleets` has worked it out, and what has become of it."""

    states: Records
    tracks: Records
    guns: Chances
    gun_ends: Counts
    torpedoes: Chances
    torpedo_ends: Counts
    habits: Habits
    ends: Chances
    """The chance that the battle leaves it in each state."""
    struck: Chances
    found: Counts
    """Working space: the chance of each state after one volley, and a list of those states."""


class Terms(NamedTuple):
    hidden_from_aircraft: bool
    transports_sink_at_once: bool
    transports_sink: bool
    rounds: int
    """0 for no limit."""
    retreat_at: int
    retreat_aircraft: bool


@kernel
def fight(
    attacker: Fleet, defender: Fleet, terms: Terms, fresh: int, start: Chances, layers: Chances
) -> Chances:
    """From the attacker's state `fresh`, against defenders in the states of `start`.

    Returns the chances of both destroyed, defender left, attacker left, both left and zone
    cleared, and the expected rounds.
    """
    totals, busy = np.zeros(6), np.zeros(len(attacker.states), np.bool_)
    for y in range(len(start)):
        if start[y] > 0:
            _begin(attacker, defender, terms, fresh, y, start[y], layers[START], totals)
    busy[fresh] = busy[attacker.states[fresh].after_diving] = True
    for done in range(max(terms.rounds, 1)):
        now, then = (NEXT_START, START) if done % 2 else (START, NEXT_START)
        then, last, before = then if terms.rounds else now, done + 1 == terms.rounds, totals[5]
        for x in range(len(attacker.states)):
            for y in range(len(defender.states) if busy[x] else 0):
                if layers[now, x, y] + layers[MIDDLE, x, y] + layers[END, x, y] > NEGLIGIBLE:
                    _visit(attacker, defender, terms, x, y, layers, busy, now, then, last, totals)
        if totals[5] - before < NEGLIGIBLE:
            break
    return totals


@inner
def _begin(
    attacker: Fleet,
    defender: Fleet,
    terms: Terms,
    x: int,
    y: int,
    chance: float,
    starts: Chances,
    totals: Chances,
) -> None:
    opposed, ours = defender.states[y].fighting > 0, attacker.states[x]
    if terms.transports_sink_at_once and _defenceless(ours, defender.states[y], terms):
        y = defender.states[y].without_transports
    else:
        x, y = _dive(
            attacker, defender, x, y, attacker.habits.dive_at_once, defender.habits.dive_at_once
        )
        if attacker.states[x].fighting and defender.states[y].fighting:
            starts[x, y] += chance
            return
    totals[5] += chance * opposed
    _end(attacker, defender, x, y, chance, totals)


@inner
def _visit(
    attacker: Fleet,
    defender: Fleet,
    terms: Terms,
    x: int,
    y: int,
    layers: Chances,
    busy: Records,
    now: int,
    then: int,
    last: bool,
    totals: Chances,
) -> None:
    """Pass on all the chance that has come to one pair."""
    starting, middle, ending = layers[now, x, y], layers[MIDDLE, x, y], layers[END, x, y]
    ours, theirs = attacker.states[x], defender.states[y]
    over, next_x, next_y = _after_round(attacker, defender, terms, x, y, last)
    loops = now == then and not over and next_x == x and next_y == y
    if loops:
        starting, ending = starting + ending, 0.0
    if starting + middle > 0:
        our_miss, our_subs = _opening_miss(attacker, ours, theirs)
        their_miss, their_subs = _opening_miss(defender, theirs, ours)
        unopened = our_miss * their_miss
        floor = FAINT / (starting + middle)
        hit, hit_back = _exchange(attacker, defender, terms, x, y, our_subs, their_subs, floor)
        unhurt = (
            0.0
            if _dives_under_fire(defender, theirs, ours)
            else attacker.struck[x] * defender.struck[y]
        )
        if loops:
            starting = (starting + middle * unhurt) / (1 - unopened * unhurt)
        middle += starting * unopened
        _land_hits(attacker, defender, terms, x, y, hit, hit_back, middle, layers[END], busy)
        ending += 0.0 if loops else middle * unhurt
        if starting > 0 and unopened < 1:
            _open_fire(attacker, defender, terms, x, y, starting, layers, busy)
        totals[5] += starting
    layers[now, x, y] = layers[MIDDLE, x, y] = layers[END, x, y] = 0.0
    if over:
        _end(attacker, defender, next_x, next_y, ending, totals)
    elif not loops:
        layers[then, next_x, next_y] += ending
        busy[next_x] = True


@inner
def _strikes_first(fleet: Fleet, own: Record, enemy: Record) -> bool:
    """Whether its submarines' victims do not fire back."""
    foiled = fleet.habits.foiled_by_destroyer and enemy.destroyer
    return fleet.habits.fire_first and own.present & SUBMARINE > 0 and not foiled


@inner
def _opening_miss(fleet: Fleet, own: Record, enemy: Record) -> tuple[float, int]:
    """The chance that its opening fire sinks nothing; and the submarines out of the main fire."""
    if not _strikes_first(fleet, own, enemy):
        return 1.0, own.submarines_out
    in_reach = enemy.present & (SURFACE | SUBMARINE)
    return fleet.torpedoes[own.submarines_out, 0, 0] if in_reach else 1.0, len(fleet.torpedoes) - 1


@inner
def _open_fire(
    attacker: Fleet,
    defender: Fleet,
    terms: Terms,
    x: int,
    y: int,
    chance: float,
    layers: Chances,
    busy: Records,
) -> None:
    """Pass on what follows from opening fire that hits."""
    ours, theirs = attacker.states[x], defender.states[y]
    we_strike, they_strike = (
        _strikes_first(attacker, ours, theirs),
        _strikes_first(defender, theirs, ours),
    )
    we_fired = not we_strike and attacker.habits.still_fire_first
    they_fired = not they_strike and defender.habits.still_fire_first
    no_subs = len(attacker.torpedoes) - 1, len(defender.torpedoes) - 1
    our_row = ours.submarines_out if we_strike else no_subs[0]
    their_row = theirs.submarines_out if they_strike else no_subs[1]
    for scored in range(attacker.torpedo_ends[our_row, 0]):
        to_y = defender.tracks[0, y, SHIPS, min(scored, defender.tracks.shape[3] - 1)]
        for taken in range(defender.torpedo_ends[their_row, 0]):
            to_x = attacker.tracks[0, x, SHIPS, min(taken, attacker.tracks.shape[3] - 1)]
            share = (
                chance
                * attacker.torpedoes[our_row, 0, scored]
                * defender.torpedoes[their_row, 0, taken]
            )
            if share < FAINT or (to_x == x and to_y == y):
                continue
            # Submarines that have fired and then been sunk leave hits that the state forgets.
            if we_fired and attacker.states[to_x].submarines_out != ours.submarines_out:
                our_subs, their_subs = ours.submarines_out, no_subs[1]
            elif they_fired and defender.states[to_y].submarines_out != theirs.submarines_out:
                our_subs, their_subs = no_subs[0], theirs.submarines_out
            else:
                layers[MIDDLE, to_x, to_y] += share
                busy[to_x] = True
                continue
            hit, hit_back = _exchange(
                attacker, defender, terms, to_x, to_y, our_subs, their_subs, FAINT / share
            )
            _land_hits(
                attacker, defender, terms, to_x, to_y, hit, hit_back, share, layers[END], busy
            )


@inner
def _exchange(
    attacker: Fleet,
    defender: Fleet,
    terms: Terms,
    x: int,
    y: int,
    our_subs: int,
    their_subs: int,
    floor: float,
) -> tuple[int, int]:
    """Work out both sides' main fire. Returns how many states each may leave the other in."""
    hit = _volley(attacker, x, our_subs, defender, y, terms, floor)
    if _dives_under_fire(defender, defender.states[y], attacker.states[x]):
        return hit, 0
    return hit, _volley(defender, y, their_subs, attacker, x, terms, floor)


@inner
def _volley(
    fleet: Fleet, state: int, subs_out: int, enemy: Fleet, target: int, terms: Terms, floor: float
) -> int:
    own, depth = fleet.states[state], enemy.tracks.shape[3] - 1
    order = 0 if own.present & ~AIR else len(enemy.tracks) - 1
    track = enemy.tracks[order, target]
    hidden = terms.hidden_from_aircraft and not own.destroyer
    no_air, no_surface = fleet.guns.shape[0] - 1, fleet.guns.shape[1] - 1
    blind, seeing = no_air, own.air_lost
    if hidden and enemy.states[target].present & SUBMARINE:
        blind, seeing = seeing, blind
    found = 0
    for torpedoes in range(fleet.torpedo_ends[subs_out, 0]):
        for bombs in range(fleet.gun_ends[blind, no_surface]):
            both = fleet.torpedoes[subs_out, 0, torpedoes] * fleet.guns[blind, no_surface, bombs]
            for shells in range(fleet.gun_ends[seeing, own.surface_lost] if both > floor else 0):
                chance = both * fleet.guns[seeing, own.surface_lost, shells]
                if chance <= floor:
                    continue
                # Down the order of losses, until aircraft or submarines have taken all they can.
                hits = torpedoes + bombs + shells
                air_room = track[AIR_ROOM, min(hits - torpedoes, depth)]
                submarine_room = track[SUBMARINE_ROOM, min(hits - bombs, depth)]
                free = min(hits, air_room, submarine_room)
                after = track[ANYTHING, min(free, depth)]
                if free < hits:
                    reach = SHIPS if air_room < submarine_room else NO_SUBMARINES
                    after = enemy.tracks[order, after, reach, min(hits - free, depth)]
                if enemy.struck[after] == 0:
                    enemy.found[found], found = after, found + 1
                enemy.struck[after] += chance
    return found


@inner
def _land_hits(
    attacker: Fleet,
    defender: Fleet,
    terms: Terms,
    x: int,
    y: int,
    hit: int,
    hit_back: int,
    chance: float,
    ends: Chances,
    busy: Records,
) -> None:
    """Pass on the outcomes of `_exchange`, and clear its working space."""
    theirs, found, struck = defender.states[y], defender.found[:hit], defender.struck
    if _dives_under_fire(defender, theirs, attacker.states[x]):
        # Only the submarines that were hit are still there to fire back.
        for to_y in found:
            sunk = defender.states[to_y].submarines_out - theirs.submarines_out
            back = _volley(defender, y, len(defender.torpedoes) - 1 - sunk, attacker, x, terms, 0.0)
            for to_x in attacker.found[:back]:
                share = chance * defender.struck[to_y] * attacker.struck[to_x]
                ends[to_x, defender.states[to_y].after_diving] += share
                attacker.struck[to_x], busy[to_x] = 0.0, True
    for back in range(hit_back):
        to_x = attacker.found[back]
        share, attacker.struck[to_x] = chance * attacker.struck[to_x], 0.0
        busy[to_x] = True
        row = ends[to_x]
        for to_y in found:
            row[to_y] += share * struck[to_y]
    for to_y in found:
        struck[to_y] = 0.0


@inner
def _after_round(
    attacker: Fleet, defender: Fleet, terms: Terms, x: int, y: int, last: bool
) -> tuple[bool, int, int]:
    """Whether the battle is over, and the states that it ends in or goes on from."""
    ours, theirs = attacker.states[x], defender.states[y]
    if not ours.fighting or not theirs.fighting:
        return True, x, y
    if terms.transports_sink and _defenceless(ours, theirs, terms):
        return True, x, theirs.without_transports
    only_aircraft = terms.retreat_aircraft and ours.present == AIR
    if last or only_aircraft or ours.fighting <= terms.retreat_at:
        return True, x, y
    if not _can_hit(ours.armed, ours, theirs.present, terms) and not _can_hit(
        theirs.armed, theirs, ours.present, terms
    ):
        return True, x, y
    x, y = _dive(
        attacker, defender, x, y, attacker.habits.dive_after_round, defender.habits.dive_after_round
    )
    return not attacker.states[x].fighting or not defender.states[y].fighting, x, y


@inner
def _can_hit(armed: int, own: Record, targets: int, terms: Terms) -> bool:
    hidden = SUBMARINE if terms.hidden_from_aircraft and not own.destroyer else 0
    return bool(
        (armed & SURFACE and targets)
        or (armed & SUBMARINE and targets & ~AIR)
        or (armed & AIR and targets & ~hidden)
    )


@inner
def _defenceless(ours: Record, theirs: Record, terms: Terms) -> bool:
    return (
        theirs.present != theirs.escorts
        and ours.armed > 0
        and not _can_hit(ours.armed, ours, theirs.escorts, terms)
        and not _can_hit(theirs.armed_escorts, theirs, ours.present, terms)
    )


@inner
def _may_dive(fleet: Fleet, own: Record, enemy: Record) -> bool:
    pinned = fleet.habits.pinned_by_destroyer and enemy.destroyer
    return own.present & SUBMARINE > 0 and not pinned


@inner
def _dives_under_fire(fleet: Fleet, own: Record, enemy: Record) -> bool:
    return fleet.habits.dive_under_fire and enemy.fighting > 0 and _may_dive(fleet, own, enemy)


@inner
def _dive(
    attacker: Fleet, defender: Fleet, x: int, y: int, we_would: bool, they_would: bool
) -> tuple[int, int]:
    if (
        we_would
        and defender.states[y].fighting
        and _may_dive(attacker, attacker.states[x], defender.states[y])
    ):
        x = attacker.states[x].after_diving
    if (
        they_would
        and attacker.states[x].fighting
        and _may_dive(defender, defender.states[y], attacker.states[x])
    ):
        y = defender.states[y].after_diving
    return x, y


@inner
def _end(attacker: Fleet, defender: Fleet, x: int, y: int, chance: float, totals: Chances) -> None:
    ours, theirs = attacker.states[x], defender.states[y]
    attacker.ends[x] += chance
    defender.ends[y] += chance
    totals[2 * (ours.alive > 0) + (theirs.alive > 0)] += chance
    totals[4] += chance * (ours.fighting > 0 and theirs.fighting == 0)
