"""Turning combat values into hits, with ordinary dice or under low luck."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from fieldpost.dice import Hand
from fieldpost.referee.events import Shots
from fieldpost.referee.game import Game
from fieldpost.referee.points import battle as points
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Battle
from fieldpost.referee.units import Unit, UnitType, rank_of

FACES = 6

Reach = Literal["ships", "no_submarines", "aircraft_first", "anything"]
"""What a hit can fall on, in the order of a side's volleys under low luck."""


class Shooter(NamedTuple):
    kind: str
    value: int
    dice: int = 1
    keeps_best: bool = False
    reach: Reach = "anything"
    sudden: bool = False
    """What it hits does not fire back."""
    unit: int = 0

    @property
    def strength(self) -> int:
        """What it adds to a volley under low luck."""
        return self.value + 1 if self.keeps_best else self.value * self.dice

    @property
    def most_hits(self) -> int:
        return 1 if self.keeps_best else self.dice

    @property
    def chance(self) -> float:
        """Of each of those hits, with ordinary dice."""
        miss = 1 - min(self.value, FACES) / FACES
        return 1 - (miss**self.dice if self.keeps_best else miss)


_likeness = itemgetter(slice(-1))


def shooter_of(traits: UnitType, hand: Hand, *, supported: bool = False, unit: int = 0) -> Shooter:
    if hand == "defender":
        return Shooter(traits.kind, traits.defence, unit=unit)
    value = traits.attack + supported
    return Shooter(traits.kind, value, traits.attack_dice, traits.keeps_best_die, unit=unit)


def shell_of(rules: Rules, ship: UnitType) -> Shooter:
    sudden = ship.strikes_first or not rules.landings.bombarded_fire_back
    return Shooter(ship.kind, ship.bombard, sudden=sudden)


def shooters(game: Game, battle: Battle, hand: Hand, units: list[Unit]) -> list[Shooter]:
    """Those of the units that have a die to roll, with artillery's support shared out."""
    types, replaced = [game.type_of(unit) for unit in units], replaced_values(game, battle, hand)
    support = sum(traits.supports for traits in types)
    found = []
    for unit, traits in zip(units, types, strict=True):
        if unit.id in replaced:
            found.append(Shooter(unit.kind, replaced[unit.id], unit=unit.id))
            continue
        supported = traits.takes_support and support > 0
        support -= supported
        found.append(shooter_of(traits, hand, supported=supported, unit=unit.id))
    for hook in points.combat_bonuses(game):
        bonuses = hook(game, battle, hand)
        found = [_raised(one, bonuses[one.unit]) if one.unit in bonuses else one for one in found]
    return [shooter for shooter in found if shooter.value]


def replaced_values(game: Game, battle: Battle, hand: Hand) -> dict[int, int]:
    values: dict[int, int] = {}
    for hook in points.combat_values(game):
        values.update(hook(game, battle, hand))
    return values


def _raised(shooter: Shooter, bonus: int) -> Shooter:
    return shooter._replace(value=min(shooter.value + bonus, FACES - 1))


def fire(game: Game, hand: Hand, volley: list[Shooter]) -> list[Shots]:
    """Roll one volley, from the lowest value to the highest."""
    if game.rules.low_luck:
        certain, rest = divmod(sum(shooter.strength for shooter in volley), FACES)
        faces = game.roll(hand, 1) if rest else []
        return [Shots("", len(volley), rest, faces, certain + sum(f <= rest for f in faces))]
    return [_throw(game, hand, alike) for alike in _in_groups(volley)]


def _throw(game: Game, hand: Hand, alike: list[Shooter]) -> Shots:
    shooter = alike[0]
    counted = faces = game.roll(hand, len(alike) * shooter.dice)
    if shooter.keeps_best:
        counted = [min(dice) for dice in each_units_dice(faces, shooter.dice)]
    hits = sum(face <= shooter.value for face in counted)
    return Shots(shooter.kind, len(alike), shooter.value, faces, hits)


def _in_groups(volley: list[Shooter]) -> list[list[Shooter]]:
    ordered = sorted(volley, key=lambda shooter: (shooter.value, rank_of(shooter.kind)))
    return [list(alike) for _, alike in groupby(ordered, _likeness)]


def faces_by_unit(volley: list[Shooter], shots: list[Shots]) -> Iterator[tuple[int, list[int]]]:
    """The dice that counted for each unit of a volley that was rolled with ordinary dice."""
    for alike, group in zip(_in_groups(volley), shots, strict=True):
        for shooter, dice in zip(alike, each_units_dice(group.faces, alike[0].dice), strict=True):
            yield shooter.unit, [min(dice)] if shooter.keeps_best else dice


def each_units_dice(faces: list[int], dice: int) -> list[list[int]]:
    return [faces[start : start + dice] for start in range(0, len(faces), dice)]


def fire_by_reach(
    game: Game, hand: Hand, volley: list[Shooter]
) -> tuple[list[Shots], dict[Reach, int]]:
    """Roll one firing step. Returns its dice, and its hits by what they can fall on."""
    hits: dict[Reach, int] = {"ships": 0, "no_submarines": 0, "aircraft_first": 0, "anything": 0}
    shots = []
    if not game.rules.low_luck:
        for alike in _in_groups(volley):
            shots.append(_throw(game, hand, alike))
            hits[alike[0].reach] += shots[-1].hits
        return shots, hits
    for wanted in hits:
        if pooled := [shooter for shooter in volley if shooter.reach == wanted]:
            shots += fire(game, hand, pooled)
            hits[wanted] = shots[-1].hits
    return shots, hits
