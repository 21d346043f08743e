"""Other powers' units under the mover's orders."""

from collections.abc import Iterable

from msgspec.structs import replace

from fieldpost.referee.game import Game
from fieldpost.referee.movement.likeness import fits
from fieldpost.referee.orders import Lot, lots_in
from fieldpost.referee.units import Unit, army_of, forces_of, forces_text, units_text


def enlist(game: Game, space: str, units: Iterable[Unit]) -> None:
    """Allies' units join the mover's for this turn, and a carrier brings its own aircraft."""
    joining = {u.id: u for u in units if not u.commander and u.power != game.mover}
    if not joining:
        return
    aircraft = [
        unit
        for unit in game.units_in(space)
        if game.type_of(unit).domain == "air" and not unit.commander
        if unit.id in joining or (unit.aboard in joining and game.may_order(unit))
        if unit.power != game.mover
    ]
    joining.update((unit.id, unit) for unit in aircraft)
    game.alter(space, joining.values(), commander=game.mover)
    game.alter(space, aircraft, aboard=None)
    game.turn.enlisted += tuple(joining)


def dismiss(game: Game, ids: Iterable[int]) -> None:
    """Enlisted units go back to their own powers."""
    if leaving := set(ids):
        for space in list(game.state.units):
            game.alter(space, game.find(space, leaving), commander=None)
        game.turn.enlisted = tuple(n for n in game.turn.enlisted if n not in leaving)


def keep_commanders(game: Game, space: str, before: Iterable[Unit]) -> None:
    """A space has been set up anew. Like units are commanded as those before them were."""
    for old in filter(lambda unit: unit.commander, before):
        like = (u for u in game.units_in(space) if (u.power, u.kind) == (old.power, old.kind))
        if new := next((unit for unit in like if not unit.commander), None):
            game.alter(space, [new], commander=old.commander)
            game.turn.enlisted += (new.id,) * (old.id in game.turn.enlisted)


def with_owners(game: Game, lots: tuple[Lot, ...], space: str) -> tuple[Lot, ...]:
    """Each lot with its power. One that is named holds for the lots after it that it has there."""
    owned, named = [], None
    for lot in lots:
        named = lot.power or named
        follows = named and any(
            (unit.power, unit.kind) == (named, lot.kind) and game.may_order(unit)
            for unit in game.units_in(space)
        )
        owned.append(replace(lot, power=named if lot.power or follows else game.mover))
    return tuple(owned)


def pick(game: Game, lots: tuple[Lot, ...], among: list[Unit], space: str) -> list[Unit]:
    """The units that an order's lots mean; none if there are too few."""
    chosen: list[Unit] = []
    for lot in with_owners(game, lots, space):
        meant = [unit for unit in among if fits(game, unit, space, lot) and unit not in chosen]
        if len(meant) < lot.count:
            return []
        chosen += meant[: lot.count]
    return chosen


def lots_of(game: Game, units: Iterable[Unit]) -> tuple[Lot, ...]:
    """As an order names them: the mover's own first, and any others with their power in front."""
    units = list(units)
    own = army_of(unit for unit in units if unit.power == game.mover)
    others = forces_of(unit for unit in units if unit.power != game.mover)
    return (
        *lots_in(own),
        *(Lot(n, kind, power) for power, army in others.items() for kind, n in army.items()),
    )


def at_hand_text(game: Game, space: str) -> str:
    """What the mover could order there."""
    units = list(filter(game.may_order, game.units_in(space)))
    if all(unit.power == game.mover for unit in units):
        return units_text(units)
    return forces_text(forces_of(units))
