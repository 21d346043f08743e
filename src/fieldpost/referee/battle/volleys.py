"""Turning combat values into hits, with ordinary dice or under low luck."""

from itertools import groupby
from typing import Literal, NamedTuple

from fieldpost.dice import Hand
from fieldpost.referee.events import Shots
from fieldpost.referee.game import Game
from fieldpost.referee.points import battle as points
from fieldpost.referee.state import Battle
from fieldpost.referee.units import Unit, UnitType, rank_of

FACES = 6

Reach = Literal["ships", "no_submarines", "anything"]
"""What a hit can fall on, in the order of a side's volleys under low luck."""


class Shooter(NamedTuple):
    kind: str
    value: int
    dice: int = 1
    keeps_best: bool = False
    reach: Reach = "anything"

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


def shooter_of(traits: UnitType, hand: Hand, *, supported: bool = False) -> Shooter:
    if hand == "defender":
        return Shooter(traits.kind, traits.defence)
    value = traits.attack + supported
    return Shooter(traits.kind, value, traits.attack_dice, traits.keeps_best_die)


def shooters(game: Game, battle: Battle, hand: Hand, units: list[Unit]) -> list[Shooter]:
    """Those of the units that have a die to roll, with artillery's support shared out."""
    types = [game.type_of(unit) for unit in units]
    support = sum(traits.supports for traits in types)
    found = []
    for traits in types:
        supported = traits.takes_support and support > 0
        support -= supported
        found.append(shooter_of(traits, hand, supported=supported))
    if game.rules.plugs:
        found = _under_house_rules(game, battle, hand, dict(zip(units, found, strict=True)))
    return [shooter for shooter in found if shooter.value]


def _under_house_rules(
    game: Game, battle: Battle, hand: Hand, volley: dict[Unit, Shooter]
) -> list[Shooter]:
    values = {unit.id: shooter.value for unit, shooter in volley.items()}
    for hook in points.combat_values(game):
        values.update(hook(game, battle, hand))
    for hook in points.combat_bonuses(game):
        for number, bonus in hook(game, battle, hand).items():
            values[number] = min(values.get(number, 0) + bonus, FACES - 1)
    return [shooter._replace(value=values[unit.id]) for unit, shooter in volley.items()]


def fire(game: Game, hand: Hand, volley: list[Shooter]) -> list[Shots]:
    """Roll one volley, from the lowest value to the highest."""
    if game.rules.low_luck:
        certain, rest = divmod(sum(shooter.strength for shooter in volley), FACES)
        faces = game.roll(hand, 1) if rest else []
        return [Shots("", len(volley), rest, faces, certain + sum(f <= rest for f in faces))]
    shots = []
    for shooter, alike in groupby(sorted(volley, key=lambda s: (s.value, rank_of(s.kind)))):
        count = len(list(alike))
        faces = game.roll(hand, count * shooter.dice)
        counted = faces
        if shooter.keeps_best:
            counted = [min(dice) for dice in each_units_dice(faces, shooter.dice)]
        hits = sum(face <= shooter.value for face in counted)
        shots.append(Shots(shooter.kind, count, shooter.value, faces, hits))
    return shots


def each_units_dice(faces: list[int], dice: int) -> list[list[int]]:
    return [faces[start : start + dice] for start in range(0, len(faces), dice)]


def fire_by_reach(
    game: Game, hand: Hand, volley: list[Shooter]
) -> tuple[list[Shots], dict[Reach, int]]:
    """Roll one firing step. Returns its dice, and its hits by what they can fall on."""
    hits: dict[Reach, int] = {"ships": 0, "no_submarines": 0, "anything": 0}
    if not game.rules.low_luck:
        shots = fire(game, hand, volley)
        reach = {shooter.kind: shooter.reach for shooter in volley}
        for group in shots:
            hits[reach[group.kind]] += group.hits
        return shots, hits
    shots = []
    for wanted in hits:
        if pooled := [shooter for shooter in volley if shooter.reach == wanted]:
            shots += fire(game, hand, pooled)
            hits[wanted] = shots[-1].hits
    return shots, hits
