"""Exact odds at sea."""

import mmap
from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from fieldpost.dice import Hand
from fieldpost.odds.arrays import Chances, Counts
from fieldpost.odds.clash import Clash, Troop, places_against_aircraft
from fieldpost.odds.kernels import fleets, sea
from fieldpost.odds.records import records_of
from fieldpost.odds.results import Odds, Survivors, columns_for, worth
from fieldpost.odds.script import Script

MOST_PAIRS = 50_000_000
"""Of states. Only the largest and most mixed fleets have more."""


class TooIntricate(Exception):
    pass


class _Side:
    def __init__(self, waves: Sequence[Clash], hand: Hand, script: Script) -> None:
        clash, attacking = waves[0], hand == "attacker"
        troops = clash.attackers if attacking else clash.defenders
        enemies = clash.defenders if attacking else [t for wave in waves for t in wave.attackers]
        self.names, columns = columns_for(troops)
        self.worth = worth(troops)
        places = () if attacking else _second_order(clash, enemies)
        records, low_luck = records_of(troops, columns, hand, places), clash.rules.low_luck
        habits, reaches = _habits(clash, hand, script), _reaches(clash, enemies)
        reaches |= reaches << fleets.AGAINST_AIRCRAFT if places else 0
        queues, lengths = fleets.queues_of(records)
        dives = habits.dive_at_once or habits.dive_under_fire or habits.dive_after_round
        losses, leads = fleets.chart(records, queues, lengths, reaches, len(waves) > 1, dives)
        size = len(losses)
        states = np.zeros(size, fleets.STATE)
        self._counts: Counts = np.zeros((size, len(self.names)), np.int64)
        fleets.describe(records, queues, lengths, losses, leads, states, self._counts)
        self.fresh = fleets.fresh_state(records, losses)
        self.fleet = sea.Fleet(
            states,
            fleets.tracks(losses, leads, sum(lengths.tolist()), 2 if places else 1),
            *fleets.volleys(records, queues, lengths, fleets.AIR, fleets.SURFACE, low_luck),
            *fleets.volleys(records, queues, lengths, fleets.SUBMARINE, -1, low_luck),
            habits,
            np.zeros(size),
            np.zeros(size),
            np.zeros(size, np.uint32),
        )

    @property
    def loss(self) -> float:
        return self.worth - float(self.fleet.ends @ self.fleet.states["worth"])

    @property
    def survivors(self) -> Survivors:
        possible = self.fleet.ends.nonzero()[0]
        return Survivors.merging(self.names, self._counts[possible], self.fleet.ends[possible])


def solve(waves: Sequence[Clash], script: Script) -> Iterator[Odds]:
    """How things stand after each wave against the same defenders, who rest in between."""
    defender = _Side(waves, "defender", script)
    start = np.zeros(len(defender.fleet.states))
    start[defender.fresh] = 1.0
    rounds = attacker_loss = 0.0
    for clash in waves:
        attacker = _Side([clash], "attacker", script)
        if len(attacker.fleet.states) * len(start) > MOST_PAIRS:
            raise TooIntricate
        terms = sea.Terms(
            clash.rules.submarines.hidden_from_aircraft,
            script.transports_sink_at_once,
            script.transports_sink,
            clash.tactics.rounds or 0,
            clash.tactics.retreat_at,
            clash.tactics.retreat_aircraft,
        )
        layers = _blank((4 if terms.rounds else 3, len(attacker.fleet.states), len(start)))
        defender.fleet.ends[:] = 0
        totals = sea.fight(attacker.fleet, defender.fleet, terms, attacker.fresh, start, layers)
        nobody, defender_left, attacker_left, both, cleared, fought = totals.tolist()
        rounds += fought
        attacker_loss += attacker.loss
        yield Odds(
            attacker_wins=attacker_left,
            defender_wins=defender_left,
            both_destroyed=nobody,
            undecided=both,
            takes=cleared,
            expected_rounds=rounds,
            attacker_loss=attacker_loss,
            defender_loss=defender.loss,
            attacker_survivors=attacker.survivors,
            defender_survivors=defender.survivors,
        )
        start[:] = np.bincount(defender.fleet.states["rested"], defender.fleet.ends, len(start))


def _blank(shape: tuple[int, ...]) -> Chances:
    """Most of a large one is never written to, and in small pages of its own it takes no memory."""
    if prod(shape) < 1_000_000:
        return np.zeros(shape)
    try:
        pages = mmap.mmap(-1, prod(shape) * 8, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise TooIntricate from error
    return np.frombuffer(pages).reshape(shape)


def _second_order(clash: Clash, enemies: Sequence[Troop]) -> Sequence[int]:
    """The defenders' places against aircraft alone, if that can happen and changes any."""
    kinds = {mention.kind for mention in clash.tactics.defender_losses if not mention.power}
    unordered = any(t.traits.submarine and t.traits.kind not in kinds for t in clash.defenders)
    if not unordered or not any(t.traits.domain == "air" or t.traits.submarine for t in enemies):
        return ()
    places = places_against_aircraft(clash)
    return () if places == sorted(places) else places


def _habits(clash: Clash, hand: Hand, script: Script) -> sea.Habits:
    rules, tactics, attacking = clash.rules.submarines, clash.tactics, hand == "attacker"
    dives = tactics.attacker_submerges if attacking else tactics.defender_submerges
    at_once = script.attackers_dive_at_once if attacking else script.defenders_dive_at_once
    first = hand in rules.fire_first
    return sea.Habits(
        fire_first=first,
        foiled_by_destroyer=rules.against_a_destroyer != "no change",
        still_fire_first=first and rules.against_a_destroyer == "victims fire back",
        pinned_by_destroyer=rules.pinned_by_destroyers,
        dive_at_once=dives and at_once,
        dive_under_fire=dives and not attacking and script.defenders_dive_under_fire,
        dive_after_round=dives and (script.attackers_dive if attacking else script.defenders_dive),
    )


def _reaches(clash: Clash, enemies: Sequence[Troop]) -> int:
    """Fewer kinds of hit mean fewer states."""
    torpedoes = any(troop.traits.submarine for troop in enemies)
    aircraft = any(troop.traits.domain == "air" for troop in enemies)
    blind = aircraft and clash.rules.submarines.hidden_from_aircraft
    return 1 << fleets.ANYTHING | torpedoes << fleets.SHIPS | blind << fleets.NO_SUBMARINES
