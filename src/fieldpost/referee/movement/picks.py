"""Which units a move means. Where several fit, the likeliest come first."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from fieldpost.referee.annexes import require_built
from fieldpost.referee.game import Game
from fieldpost.referee.movement.command import at_hand_text, with_owners
from fieldpost.referee.movement.likeness import bag, fits, likeness
from fieldpost.referee.movement.passengers import drop_route, travelling_traits
from fieldpost.referee.movement.readiness import cannot_board, cannot_land, cannot_travel
from fieldpost.referee.movement.routes import Route, bar, bounds_bar, find_route, out_of_range
from fieldpost.referee.movement.stowage import stowages
from fieldpost.referee.orders import Lot, Move
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, UnitType
from fieldpost.refusal import Refusal

PATIENCE = 4_000
"""How long to look for different readings of one order: combinations, times the units involved."""

How = Literal["move", "board", "land", "drop"]


@dataclass(frozen=True, slots=True)
class Errand:
    """One unit's part in an order."""

    unit: Unit
    how: How
    route: Route
    ship: Unit | None = None
    """The transport that it boards or leaves, or the bomber that drops it."""


def readings(game: Game, move: Move) -> Iterator[list[Errand]]:
    """Every different way to carry out a move. If there is none, the refusal says why."""
    pinned = {pin.unit for pin in move.using}
    if pinned and not len(pinned) == len(move.using) == sum(lot.count for lot in move.units):
        raise Refusal("movement-units", "`using` must name each unit of the order once.")
    if any(lot.power for lot in move.units):
        move = replace(move, units=with_owners(game, move.units, move.origin))
    # Particular and bulky lots choose first, so that the vague ones take what is left.
    lots = sorted(move.units, key=lambda x: (x.cargo is None, -game.movers_type(x.kind).bulk))
    seen = set()
    for errands in islice(_stowed(game, move, lots), 2 + PATIENCE // crowd(game, move)):
        outcome = _outcome(game, move, errands)
        if outcome not in seen:
            seen.add(outcome)
            yield errands


def crowd(game: Game, move: Move) -> int:
    """A measure of the work that reading a move takes."""
    return 1 + len(game.units_in(move.origin)) + len(game.units_in(move.destination))


def _outcome(game: Game, move: Move, errands: list[Errand]) -> Hashable:
    loads: dict[Unit | None, list[Hashable]] = {}
    for errand in errands:
        loads.setdefault(errand.ship, []).append(likeness(game, errand.unit, move.origin))
    zone = move.origin if game.board[move.origin].sea else move.destination
    return bag((ship and likeness(game, ship, zone), bag(load)) for ship, load in loads.items())


def _stowed(game: Game, move: Move, lots: list[Lot]) -> Iterator[list[Errand]]:
    pinned = {pin.unit: pin.ship for pin in move.using}
    for errands in _combinations(game, move, lots, []):
        boarding = [errand.unit for errand in errands if errand.how == "board"]
        if not boarding:
            yield errands + _paratroopers(game, move, errands)
            continue
        for ships in stowages(game, boarding, move.destination, pinned):
            yield [Errand(e.unit, e.how, e.route, ships.get(e.unit.id)) for e in errands]


def _paratroopers(game: Game, move: Move, errands: list[Errand]) -> list[Errand]:
    bombers = [errand for errand in errands if errand.how == "drop"]
    if not bombers:
        return []
    sent = {errand.unit for errand in errands}
    ready = [u for u in game.units_in(move.origin) if game.may_order(u) and u not in sent]
    ready = [unit for unit in ready if not unit.aboard and not cannot_board(game, unit)]
    drops: list[Errand] = []
    for power in dict.fromkeys(errand.unit.power for errand in bombers):
        flight = [errand for errand in bombers if errand.unit.power == power]
        kind = game.type_of(flight[0].unit).drops
        troops = [unit for unit in ready if (unit.power, unit.kind) == (power, kind)]
        if len(troops) < len(flight):
            raise Refusal(
                "paratroopers", f"{move.origin} has {len(troops)} unmoved {kind} to drop."
            )
        drops += (Errand(u, "drop", b.route, b.unit) for u, b in zip(troops, flight, strict=False))
    return drops


def _combinations(
    game: Game, move: Move, lots: list[Lot], chosen: list[Errand]
) -> Iterator[list[Errand]]:
    if not lots:
        yield chosen
        return
    groups: dict[Hashable, list[Errand]] = {}
    for errand in _able(game, move, lots[0], chosen):
        key = (likeness(game, errand.unit, move.origin), errand.unit.aboard)
        groups.setdefault(key, []).append(errand)
    for share in _shares(list(groups.values()), lots[0].count):
        yield from _combinations(game, move, lots[1:], chosen + share)


def _shares(groups: list[list[Errand]], count: int) -> Iterator[list[Errand]]:
    """Ways to draw so many from these groups, emptying the earliest groups first."""
    taken = [0] * len(groups)
    start, wanted = 0, count
    while True:
        for index in range(start, len(groups)):
            taken[index] = min(wanted, len(groups[index]))
            wanted -= taken[index]
        yield [errand for group, n in zip(groups, taken, strict=True) for errand in group[:n]]
        spare = 0
        for index in reversed(range(len(groups))):
            if taken[index] and spare:
                taken[index] -= 1
                start, wanted = index + 1, sum(taken[index + 1 :]) + 1
                break
            spare += len(groups[index]) - taken[index]
        else:
            return


def _able(game: Game, move: Move, lot: Lot, chosen: list[Errand]) -> list[Errand]:
    """The units that can be this lot, the likeliest first."""
    owners = game.seen_by(lot.power or game.mover)
    traits = travelling_traits(owners, move, lot.kind)
    route = stops = (move.origin, *move.via, move.destination)
    dropping = bool(lot.cargo) and traits.domain == "air"
    taken = {errand.unit.id for errand in chosen}
    present = _present(game, move, Lot(lot.count, lot.kind, lot.power) if dropping else lot, taken)
    how: How = "drop" if dropping else _manner(owners, move, traits)
    if how == "drop":
        route = drop_route(owners, move, lot)
    elif how == "move":
        route = find_route(owners, traits, stops)
    here = {unit.id: unit for unit in game.units_in(move.origin)}
    able, refusals = [], []
    for unit in present:
        ship = here[unit.aboard] if unit.aboard and traits.domain != "air" else None
        errand = Errand(unit, how, route, ship)
        if refusal := _objection(game, errand, traits):
            refusals.append(refusal)
        else:
            able.append(errand)
    if len(able) < lot.count:
        some = f"Only {len(able)} {lot.kind} in {move.origin} can go. " if able else ""
        raise Refusal(refusals[0].rule, some + refusals[0].message)
    busy = {errand.ship for errand in chosen}
    return sorted(able, key=lambda errand: _unlikeliness(game, errand, busy))


def _present(game: Game, move: Move, lot: Lot, taken: set[int]) -> list[Unit]:
    power = lot.power or game.mover
    own = [u for u in game.units_in(move.origin) if u.power == power and game.may_order(u)]
    if not own and power != game.mover:
        if any(unit.power == power for _, unit in game.own_units()) or power in game.turn.on_call:
            raise Refusal(
                "movement-units", f"{game.mover} commands no unit of {power}'s in {move.origin}."
            )
        raise Refusal("movement-units", f"{power}'s units move in {power}'s turn.")
    pins = {pin.unit for pin in move.using}
    present = [
        unit
        for unit in own
        if unit.id not in taken and fits(game, unit, move.origin, lot)
        if not pins or unit.id in pins
    ]
    if len(present) >= lot.count:
        return present
    if (
        lot.cargo is not None
        and not game.movers_type(lot.kind).deck + game.movers_type(lot.kind).hold
    ):
        raise Refusal("movement-units", f"A {game.movers_type(lot.kind).name} carries no cargo.")
    which = " with those numbers" if pins else ""
    if lot.cargo is not None:
        which = " with that cargo (its own fighters fly by their own orders)"
    raise Refusal(
        "movement-units",
        f"{game.mover} does not have {lot.count} {lot.kind}{which} in {move.origin}. "
        f"It has {at_hand_text(game, move.origin)} there.{_on_other_powers(game, move, lot)}",
    )


def _on_other_powers(game: Game, move: Move, lot: Lot) -> str:
    for unit in game.units_in(move.origin):
        if unit.kind == lot.kind and unit.power != (lot.power or game.mover):
            if game.may_order(unit):
                return f" To order {unit.power}'s, write `{unit.power} 1 {unit.kind}`."
        elif unit.kind == lot.kind and not game.may_order(unit):
            return f" What {unit.commander} commands moves in {unit.commander}'s turns."
    return ""


def _manner(game: Game, move: Move, traits: UnitType) -> How:
    origin, destination = game.board[move.origin], game.board[move.destination]
    if traits.domain != "land" or not (origin.sea or destination.sea):
        return "move"
    if origin.sea and destination.sea:
        raise Refusal(
            "transport-cargo",
            f"Cargo sails with its ship: `1 trn from {origin.name} to {destination.name}`.",
        )
    require_built(game, destination.name)
    if move.via or destination.name not in (*origin.borders, *game.board.annexes_at(origin.name)):
        shores = [name for name in origin.borders if game.board[name].sea != origin.sea]
        raise Refusal(
            "transport-whole-move",
            f"Boarding or landing is a single step, with no `via`, and {origin.name} "
            f"touches {', '.join(shores) or 'no shore'}.",
        )
    if refusal := bounds_bar(game, destination.name):
        raise refusal
    if destination.sea:
        return "board"
    if destination.impassable:
        raise Refusal("movement-neutral", f"{destination.name} is neutral: nothing lands there.")
    if game.state.phase is Phase.NONCOMBAT and game.hostile(origin.name):
        raise Refusal("transport-hostile", f"{origin.name} must be cleared before cargo lands.")
    if refusal := bar(game, traits, origin.name, destination.name):
        raise refusal
    return "land"


def _objection(game: Game, errand: Errand, traits: UnitType) -> Refusal | None:
    unit, route, journey = errand.unit, errand.route, game.journey(errand.unit)
    if errand.how == "board":
        return cannot_board(game, unit)
    if errand.ship:
        return cannot_land(game, unit, errand.ship, route[-1])
    if errand.how == "drop" and journey.steps:
        return Refusal("paratroopers", "A bomber takes a paratrooper only from where both began.")
    if journey.steps and not journey.towed:
        traits = game.type_of(unit)
    if refusal := cannot_travel(game, unit, route[0], traits):
        return refusal
    left = max(traits.move + journey.free_steps - journey.steps, 0)
    return out_of_range(game, traits, route, left) if game.board.length(route) > left else None


def _unlikeliness(game: Game, errand: Errand, busy: set[Unit | None]) -> tuple[int, ...]:
    """An order most often goes on with a unit or ship that is already in use."""
    if ship := errand.ship:
        voyage = game.journey(ship)
        idle = ship not in busy and not voyage.beaches
        return (idle, not voyage.loaded, game.range_left(ship), ship.id, errand.unit.id)
    unit = errand.unit
    cargo = len(game.cargo_of(unit, errand.route[0]))
    return (not game.journey(unit).loaded, game.range_left(unit), -cargo, unit.id)
