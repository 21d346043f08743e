"""A battle as the solvers take it: two sides, each drawn up in its order of losses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from fieldpost.dice import Hand
from fieldpost.referee.battle.losses import dearness
from fieldpost.referee.battle.volleys import Shooter
from fieldpost.referee.orders import Mention
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import UnitType


class Troop(NamedTuple):
    """Units that are alike."""

    traits: UnitType
    power: str
    units: int
    hits: int = 0
    """That each has taken."""
    cargo: int = 0
    """The IPCs that go down with each."""

    def with_units(self, units: int) -> "Troop":
        return Troop(self.traits, self.power, units, self.hits, self.cargo)


class Tactics(Struct, frozen=True):
    """What the players have decided beforehand."""

    attacker_losses: tuple[Mention, ...] = ()
    defender_losses: tuple[Mention, ...] = ()
    keep_land_unit: bool = False
    rounds: int | None = None
    retreat_at: int = 0
    retreat_aircraft: bool = False
    attacker_submerges: bool = False
    defender_submerges: bool = False


class Clash(Struct, frozen=True):
    rules: Rules
    sea: bool
    attackers: list[Troop]
    defenders: list[Troop]
    tactics: Tactics
    gun: int = 0
    bombardment: Sequence[Shooter] = ()
    paratroopers: int = 0
    """How many of the attacking infantry fall with their bomber, if the gun hits it."""


def draw_up(
    rules: Rules, attackers: list[Troop], defenders: list[Troop], tactics: Tactics
) -> tuple[list[Troop], list[Troop]]:
    """Both sides, first lost first."""
    aircraft_only = all(troop.traits.domain == "air" for troop in attackers)

    def by_default(hand: Hand, troops: list[Troop]) -> list[Troop]:
        def rank(troop: Troop) -> tuple[object, ...]:
            place = dearness(rules, troop.traits, hand, aircraft_only=aircraft_only)
            return place, troop.cargo, -rules.powers.index(troop.power)

        return sorted(troops, key=rank) if len(troops) > 1 else troops

    attackers = _by_order(by_default("attacker", attackers), tactics.attacker_losses)
    defenders = _by_order(by_default("defender", defenders), tactics.defender_losses)
    return _keeping_land_unit(attackers) if tactics.keep_land_unit else attackers, defenders


def mentions_of(troops: Sequence[Troop]) -> tuple[Mention, ...]:
    """The order of losses by which the referee loses these in turn."""
    names = [Mention(troop.traits.kind, troop.power) for troop in troops]
    last = {name: index for index, name in enumerate(names)}
    return tuple(
        name
        for index, (name, troop) in enumerate(zip(names, troops, strict=True))
        for _ in range(1 if last[name] == index else troop.units)
    )


def strength(troops: Iterable[Troop]) -> int:
    return sum(troop.units for troop in troops)


def _by_order(troops: list[Troop], mentions: tuple[Mention, ...]) -> list[Troop]:
    """As the referee reads one: a mention loses one unit, and a type's last all the rest of it."""
    if not mentions:
        return troops
    last = {mention: index for index, mention in enumerate(mentions)}
    waiting, ordered = list(troops), []
    for index, mention in enumerate(mentions):
        for troop in tuple(waiting):
            if troop.traits.kind != mention.kind or mention.power not in (None, troop.power):
                continue
            place = waiting.index(troop)
            if last[mention] == index or troop.units == 1:
                ordered.append(waiting.pop(place))
            else:
                ordered.append(troop.with_units(1))
                waiting[place] = troop.with_units(troop.units - 1)
            if last[mention] != index:
                break
    return sorted(ordered + waiting, key=lambda troop: troop.traits.lost_last)


def _keeping_land_unit(troops: list[Troop]) -> list[Troop]:
    places = [index for index, troop in enumerate(troops) if troop.traits.domain == "land"]
    if not places or places[-1] == len(troops) - 1:
        return troops
    *before, kept = troops[: places[-1] + 1]
    rest = [kept.with_units(kept.units - 1)] if kept.units > 1 else []
    return [*before, *rest, *troops[places[-1] + 1 :], kept.with_units(1)]
