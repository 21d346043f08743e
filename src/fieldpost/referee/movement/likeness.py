"""Telling apart units that a player could tell apart."""

from collections import Counter
from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from fieldpost.referee.game import Game
from fieldpost.referee.orders import Lot
from fieldpost.referee.units import Unit


def likeness(game: Game, unit: Unit, space: str) -> Hashable:
    """Equal for two units in one space when it makes no difference which is which."""
    journey = game.journey(unit)
    cargo = game.cargo_of(unit, space)
    return (
        unit.kind,
        unit.power,
        unit.commander,
        unit.hits,
        unit.submerged,
        replace(journey, step=0) if journey.step else journey,
        bag(likeness(game, item, space) for item in cargo) if cargo else None,
    )


def bag(items: Iterable[Hashable]) -> Hashable:
    """A collection whose order does not count."""
    return frozenset(Counter(items).items())


def fits(game: Game, unit: Unit, space: str, lot: Lot) -> bool:
    """Whether a unit is one that these words could mean."""
    if unit.kind != lot.kind or lot.power not in (None, unit.power):
        return False
    if lot.damaged and not unit.hits:
        return False
    if lot.cargo is None:
        return True
    cargo = game.cargo_of(unit, space)
    if len(cargo) != sum(item.count for item in lot.cargo):
        return False
    for item in sorted(lot.cargo, key=lambda item: item.power is None):
        found = [carried for carried in cargo if fits(game, carried, space, item)][: item.count]
        if len(found) < item.count:
            return False
        cargo = [carried for carried in cargo if carried not in found]
    return True
