"""What the gun leaves of the attackers, before the first round."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import comb

from fieldpost.odds.clash import Clash, Troop
from fieldpost.referee.battle.volleys import FACES, Shooter

NEGLIGIBLE = 1e-14

Toll = tuple[float, list[tuple[Sequence[int], int]]]
"""A chance, and with it how many units fall from each of some lists of troops, in turn."""


def hit_chances(shooter: Shooter, shots: int, *, low_luck: bool) -> dict[int, float]:
    """For a volley of like dice, the chance of each number of hits."""
    if low_luck:
        certain, rest = divmod(shooter.strength * shots, FACES)
        return {certain: 1 - rest / FACES, certain + 1: rest / FACES} if rest else {certain: 1.0}
    hit = shooter.chance
    return {n: comb(shots, n) * hit**n * (1 - hit) ** (shots - n) for n in range(shots + 1)}


def after_flak(clash: Clash) -> Iterator[tuple[float, list[int]]]:
    """Each way in which the gun's fire can fall: its chance, and the units left in each troop."""
    whole = [troop.units for troop in clash.attackers]
    if not clash.gun:
        yield 1.0, whole
        return
    for tolls in product(*_volleys(clash)):
        chance, left = 1.0, list(whole)
        for share, losses in tolls:
            chance *= share
            for places, fallen in losses:
                _remove(left, places, fallen)
        if chance > NEGLIGIBLE:
            yield chance, left


def exposed(troops: Sequence[Troop]) -> list[int]:
    """The places of those that a gun fires at."""
    return [
        place
        for place, troop in enumerate(troops)
        if troop.traits.domain == "air" and not troop.traits.evades_guns
    ]


def _volleys(clash: Clash) -> Iterator[list[Toll]]:
    troops, places = clash.attackers, exposed(clash.attackers)
    if not clash.rules.guns.each_aircraft_has_its_die:
        yield [(chance, [(places, hits)]) for hits, chance in _volley(clash, places).items()]
        return
    # From the back, so that an order such as `ftr, inf, ftr` still loses a fighter first.
    flights: dict[str, list[int]] = {}
    for place in reversed(places):
        flights.setdefault(troops[place].traits.kind, []).append(place)
    for flight in flights.values():
        if clash.paratroopers and troops[flight[0]].traits.drops:
            yield list(_with_paratroopers(clash, flight))
        else:
            yield [(chance, [(flight, hits)]) for hits, chance in _volley(clash, flight).items()]


def _volley(clash: Clash, places: list[int]) -> dict[int, float]:
    shots = sum(clash.attackers[place].units for place in places)
    return hit_chances(Shooter("aa", clash.gun), shots, low_luck=clash.rules.low_luck)


def _with_paratroopers(clash: Clash, flight: list[int]) -> Iterator[Toll]:
    troops, laden = clash.attackers, clash.paratroopers
    bombers, kind = sum(troops[place].units for place in flight), troops[flight[0]].traits.drops
    riders = [place for place, troop in enumerate(troops) if troop.traits.kind == kind][::-1]
    for hits, chance in _volley(clash, flight).items():
        fewest = max(hits - (bombers - laden), 0)
        if clash.rules.low_luck:  # Those that carry nobody are hit first.
            yield chance, [(flight, hits), (riders, fewest)]
            continue
        for fallen in range(fewest, min(hits, laden) + 1):
            ways = comb(laden, fallen) * comb(bombers - laden, hits - fallen)
            yield chance * ways / comb(bombers, hits), [(flight, hits), (riders, fallen)]


def _remove(left: list[int], places: Sequence[int], fallen: int) -> None:
    for place in places:
        here = min(fallen, left[place])
        left[place] -= here
        fallen -= here
