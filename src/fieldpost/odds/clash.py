"""A battle as the solvers take it: two sides, each drawn up in its order of losses."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import Struct

from fieldpost.dice import Hand
from fieldpost.referee.battle.losses import dearness
from fieldpost.referee.battle.volleys import Shooter
from fieldpost.referee.orders import Mention
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import UnitType

_is_lost_last, _units = attrgetter("traits.lost_last"), attrgetter("units")
_likeness = attrgetter("traits.kind", "power", "cargo", "range_left")


class Troop(Struct, frozen=True):
    """Units that are alike."""

    traits: UnitType
    power: str
    units: int
    hits: int = 0
    """That each has taken."""
    cargo: int = 0
    """The IPCs that go down with each."""
    range_left: int = 0
    """Where several powers attack, since it decides whose units are lost first."""

    def with_units(self, units: int) -> "Troop":
        return Troop(self.traits, self.power, units, self.hits, self.cargo, self.range_left)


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
    irregular: bool = False
    """A house rule changes it in a way that no solver knows."""


def draw_up(
    rules: Rules, attackers: list[Troop], defenders: list[Troop], tactics: Tactics
) -> tuple[list[Troop], list[Troop]]:
    """Both sides, first lost first."""
    attackers = _in_order(rules, attackers, "attacker", tactics.attacker_losses)
    defenders = _in_order(rules, defenders, "defender", tactics.defender_losses)
    return _keeping_land_unit(attackers) if tactics.keep_land_unit else attackers, defenders


def places_against_aircraft(clash: Clash) -> list[int]:
    """Each defending troop's place in the order of losses once only aircraft attack.

    The default turns to submarines before transports then. Troops that an order names stay put.
    """
    troops, named = clash.defenders, set(clash.tactics.defender_losses)

    def rank(place: int) -> tuple[object, ...]:
        traits, power = troops[place].traits, troops[place].power
        if not named.isdisjoint((Mention(traits.kind), Mention(traits.kind, power))):
            return traits.lost_last, ()
        return traits.lost_last, dearness(clash.rules, traits, "defender", aircraft_only=True)

    order = sorted(range(len(troops)), key=rank)
    return [order.index(place) for place in range(len(troops))]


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
    return sum(map(_units, troops))


def _in_order(
    rules: Rules, troops: list[Troop], hand: Hand, mentions: tuple[Mention, ...]
) -> list[Troop]:
    by_kind = {troop.traits.kind: troop for troop in troops}
    named = [m for m in mentions if m.kind in by_kind]
    kinds = [m.kind for m in named if not m.power]
    if len(troops) == len(by_kind) == len(named) == len(set(kinds)):  # Each is named, and once.
        return sorted(map(by_kind.__getitem__, kinds), key=_is_lost_last)
    return _by_order(_by_default(rules, troops, hand), mentions)


def _by_default(rules: Rules, troops: list[Troop], hand: Hand) -> list[Troop]:
    powers = rules.powers

    def rank(troop: Troop) -> tuple[object, ...]:
        place = dearness(rules, troop.traits, hand, aircraft_only=False)
        return place, troop.cargo, troop.range_left, -powers.index(troop.power)

    return sorted(troops, key=rank) if len(troops) > 1 else troops


def _by_order(troops: list[Troop], mentions: tuple[Mention, ...]) -> list[Troop]:
    """As the referee reads one: a mention loses one unit, and a type's last all the rest of it."""
    if not mentions:
        return troops
    last = dict(zip(mentions, range(len(mentions)), strict=True))
    waiting: dict[str, list[Troop]] = {}
    for troop in troops:
        waiting.setdefault(troop.traits.kind, []).append(troop)
    ordered = []
    for index, mention in enumerate(mentions):
        if not (alike := waiting.get(mention.kind)):
            continue
        meant = [t for t in alike if t.power == mention.power] if mention.power else alike
        if last[mention] == index:
            ordered += meant
            waiting[mention.kind] = [] if meant is alike else [t for t in alike if t not in meant]
        elif meant:
            first, place = meant[0], alike.index(meant[0])
            ordered.append(first.with_units(1))
            alike[place : place + 1] = [first.with_units(first.units - 1)] * (first.units > 1)
    if rest := [troop for alike in waiting.values() for troop in alike]:
        places = {_likeness(troop): place for place, troop in enumerate(troops)}
        ordered += sorted(rest, key=lambda troop: places[_likeness(troop)])
    return sorted(ordered, key=_is_lost_last)


def _keeping_land_unit(troops: list[Troop]) -> list[Troop]:
    places = [index for index, troop in enumerate(troops) if troop.traits.domain == "land"]
    if not places or places[-1] == len(troops) - 1:
        return troops
    *before, kept = troops[: places[-1] + 1]
    rest = [kept.with_units(kept.units - 1)] if kept.units > 1 else []
    return [*before, *rest, *troops[places[-1] + 1 :], kept.with_units(1)]
