"""Which fighter stands on which carrier."""

from collections import Counter

from fieldpost.referee.game import Game
from fieldpost.referee.units import Unit


def carriers_in(game: Game, zone: str, power: str) -> list[Unit]:
    """The carriers of that power's side, its own first."""
    carriers = [
        unit
        for unit in game.units_in(zone)
        if game.type_of(unit).deck and not game.at_war(unit.power, power)
    ]
    return sorted(carriers, key=lambda carrier: carrier.power != power)


def free_places(game: Game, carrier: Unit, zone: str) -> int:
    return game.type_of(carrier).deck - len(game.cargo_of(carrier, zone))


def room_on_decks(game: Game, zone: str, power: str) -> int:
    return sum(free_places(game, carrier, zone) for carrier in carriers_in(game, zone, power))


def aloft(game: Game, space: str) -> list[Unit]:
    """The aircraft in a space that stand on no carrier."""
    return [u for u in game.units_in(space) if game.type_of(u).domain == "air" and not u.aboard]


def seat(game: Game, zone: str, aircraft: list[Unit]) -> list[Unit]:
    """Put aircraft on the zone's carriers, each power's on its own first. Return those left."""
    taken = Counter(unit.aboard for unit in game.units_in(zone))
    left = list(aircraft)
    carriers = {power: carriers_in(game, zone, power) for power in {u.power for u in aircraft}}
    for own_only in (True, False):
        for unit in [unit for unit in left if game.type_of(unit).lands_on_decks]:
            for carrier in carriers[unit.power]:
                welcome = carrier.power == unit.power or not own_only
                if welcome and taken[carrier.id] < game.type_of(carrier).deck:
                    taken[carrier.id] += 1
                    game.alter(zone, [unit], aboard=carrier.id)
                    left.remove(unit)
                    break
    return left
