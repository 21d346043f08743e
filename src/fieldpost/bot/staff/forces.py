"""Quick estimates of a battle, for sifting the many that the staff considers.

They follow Lanchester's square law: a side is as strong as the fire that it keeps up while it is
worn down. The attacks that pass are then put to the exact odds.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import exp, log, sqrt
from typing import NamedTuple

from fieldpost.referee.battle.volleys import FACES
from fieldpost.referee.units import UnitType

STEEPNESS = 0.72
"""Of the chance against the ratio of strengths. A test holds it near the exact odds."""


class Piece(NamedTuple):
    """A unit as far as a battle goes. Pieces sort in the order in which they are lost."""

    lost_last: bool
    cost: float
    attack: int
    defence: int
    hits: int
    domain: str
    supports: int
    takes_support: bool


class Guess(NamedTuple):
    chance: float
    """That the attacker wins."""
    attacker_loss: float
    defender_loss: float
    survivors: list[Piece]
    """Of the attackers, if they win."""

    @property
    def swing(self) -> float:
        return self.defender_loss - self.attacker_loss


@cache
def piece_of(traits: UnitType) -> Piece:
    dice = 1 if traits.keeps_best_die else traits.attack_dice
    return Piece(
        traits.lost_last,
        traits.cost,
        traits.attack * dice,
        traits.defence,
        traits.hits,
        traits.domain,
        traits.supports,
        traits.takes_support,
    )


def cost_of(pieces: Iterable[Piece]) -> float:
    return sum(piece.cost for piece in pieces)


def guess(attackers: Sequence[Piece], defenders: Sequence[Piece]) -> Guess:
    ours, theirs = sorted(attackers), sorted(defenders)
    attack, defence = _Line(ours, attacking=True), _Line(theirs, attacking=False)
    if not attack.fire:
        return Guess(float(not theirs and bool(ours)), 0, 0, ours)
    if not defence.fire:
        return Guess(1, 0, cost_of(theirs), ours)
    edge = log((attack.strength - attack.fire / 2) / (defence.strength - defence.fire / 2))
    chance = 1 / (1 + exp(-min(STEEPNESS * sqrt(len(ours) + len(theirs)) * edge, 30)))
    # However badly a side is outnumbered, it fires once.
    volley = attack.fire * defence.fire / FACES
    fallen, lost = attack.worn_by(max(defence.strength, volley))
    _, destroyed = defence.worn_by(max(attack.strength, volley))
    # Even the stronger side sometimes loses all, and the weaker sometimes holds.
    lost += (1 - chance) * (cost_of(ours) - lost) / 2
    destroyed = min(destroyed, cost_of(theirs) * (1 + chance) / 2)
    return Guess(chance, lost, destroyed, ours[min(fallen, len(ours) - 1) :])


class _Line:
    __slots__ = ("fire", "free_hits", "pieces", "strength", "values")

    def __init__(self, pieces: list[Piece], *, attacking: bool) -> None:
        self.pieces = pieces
        if not attacking:
            self.values = [piece.defence for piece in pieces]
        else:
            self.values = [piece.attack for piece in pieces]
            if support := sum([piece.supports for piece in pieces]):
                able = [n for n, piece in enumerate(pieces) if piece.takes_support]
                for n in able[-support:]:
                    self.values[n] += 1
        self.free_hits = sum([piece.hits for piece in pieces]) - len(pieces)
        self.fire = sum(self.values)
        self.strength = sum([n * value for n, value in enumerate(self.values, 1 + self.free_hits)])

    def worn_by(self, strength: float) -> tuple[int, float]:
        """How many of its pieces fall in beating so much strength, and what they cost."""
        fire, cost = self.fire, 0.0
        strength -= self.free_hits * fire
        for fallen, (piece, value) in enumerate(zip(self.pieces, self.values, strict=True)):
            if strength < fire:
                share = max(strength, 0) / fire
                return fallen + (share > 0.5), cost + share * piece.cost
            strength, fire, cost = strength - fire, fire - value, cost + piece.cost
        return len(self.pieces), cost
