"""Non-combat moves, and bringing aircraft home."""

from collections.abc import Iterator

from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, room_on_decks
from fieldpost.referee.movement.guns import crowded_guns
from fieldpost.referee.movement.landing_places import (
    LandingPlan,
    as_they_stand,
    at_rest,
    is_airfield,
)
from fieldpost.referee.movement.moves import carry_out
from fieldpost.referee.movement.overflights import aim_guns, fire_guns
from fieldpost.referee.movement.readiness import has_way_left
from fieldpost.referee.movement.stays import house_faults
from fieldpost.referee.orders import Move
from fieldpost.referee.units import Unit, units_text
from fieldpost.refusal import Refusal


def move(game: Game, order: Move) -> None:
    types = [game.movers_type(lot.kind) for lot in order.units]
    sails_carrier = game.rules.carriers.must_collect and any(traits.deck for traits in types)
    doomed = LandingPlan(game, as_they_stand(game)).shortfall if sails_carrier else 0
    units = carry_out(game, order)
    for unit in units:
        unwelcome = game.cannot_stay(unit.power, unit.kind, order.destination)
        if (
            unwelcome
            and not game.journey(unit).boarded
            and not has_way_left(game, unit, order.destination)
        ):
            raise unwelcome
    if any(traits.domain == "air" for traits in types):
        plan = LandingPlan(game, as_they_stand(game), only=lambda unit: _ordered(game, unit))
        if plan.shortfall:
            raise _cannot_land(game, units, order.destination)
    if sails_carrier and LandingPlan(game, as_they_stand(game)).shortfall > doomed:
        raise _deserts_fighters(order.destination)
    for unit in units:
        if not game.range_left(unit) and lurks(game, unit, order.destination):
            raise _cannot_stay(order.destination)


def faults(game: Game) -> Iterator[Refusal]:
    """What keeps the phase from closing, each blaming the order that caused it."""
    yield from house_faults(game)
    ordered = [(space, unit) for space, unit in game.own_units() if _ordered(game, unit)]
    for space, unit in ordered:
        if lurks(game, unit, space):
            yield _cannot_stay(space, game.journey(unit).step)
    yield from crowded_guns(game)
    for space, unit in ordered if game.rules.carriers.must_collect else ():
        step = game.journey(unit).step
        if game.type_of(unit).deck and _shortfall_after(game, step) > _shortfall_after(
            game, step - 1
        ):
            yield _deserts_fighters(space, step)
            return
    # Aircraft left with no order are merely lost, unless an ordered one wants their place.
    spaces = {space for space, unit in ordered if game.type_of(unit).domain == "air"}
    kept = {
        unit
        for space in spaces
        for n, unit in enumerate(u for u in aloft(game, space) if not _ordered(game, u))
        if game.board[space].sea and n < room_on_decks(game, space, game.mover)
        if game.type_of(unit).lands_on_decks
    }
    plan = LandingPlan(game, at_rest, only=lambda unit: _ordered(game, unit) or unit in kept)
    at_risk = plan.at_risk()
    if culprits := [(game.journey(u).step, space) for space, u in ordered if u in at_risk]:
        step, space = max(culprits)
        yield _cannot_land(
            game, [unit for unit in at_risk if unit in aloft(game, space)], space, step
        )


def close(game: Game) -> None:
    aim_guns(game)
    fire_guns(game)
    if not game.rules.carriers.fighters_wait_for_new_ones:
        game.turn.adrift = tuple(unit.id for _, unit in without_landing(game))
    for zone in game.turn.battlefields:
        game.alter(zone, [unit for unit in game.units_in(zone) if unit.submerged], submerged=False)


def without_landing(game: Game) -> list[tuple[str, Unit]]:
    """The mover's aircraft that are lost if the turn ends as things stand."""
    lost = []
    room: dict[str, int] = {}
    for space, unit in game.own_units():
        traits = game.type_of(unit)
        if traits.domain != "air" or is_airfield(game, space):
            continue
        room.setdefault(space, room_on_decks(game, space, game.mover))
        if traits.lands_on_decks and room[space] and unit.id not in game.turn.adrift:
            room[space] -= 1
        else:
            lost.append((space, unit))
    return lost


def _ordered(game: Game, unit: Unit) -> bool:
    journey = game.journey(unit)
    return journey.steps > journey.combat_steps


def lurks(game: Game, unit: Unit, space: str) -> bool:
    may_stay = game.rules.submarines.slip_past == "and stay"
    return game.type_of(unit).submarine and not may_stay and game.hostile(space)


def _shortfall_after(game: Game, step: int) -> int:
    """Aircraft lost at best, with the moves up to this order final and later ones not yet made."""
    unordered = as_they_stand(game)

    def freedom(space: str, unit: Unit) -> tuple[str, int]:
        journey = game.journey(unit)
        if not _ordered(game, unit):
            return unordered(space, unit)
        if journey.step <= step:
            return space, 0
        in_combat = journey.route[: journey.combat_steps + 1]
        return in_combat[-1], game.type_of(unit).move - game.board.length(in_combat)

    return LandingPlan(game, freedom).shortfall


def _cannot_land(game: Game, units: list[Unit], space: str, step: int | None = None) -> Refusal:
    aircraft = [unit for unit in units if game.type_of(unit).domain == "air"]
    for unit in aircraft:
        if unwelcome := game.cannot_stay(unit.power, unit.kind, space):
            unwelcome.step = step
            return unwelcome
    if not game.board[space].sea:
        reason = "aircraft land only in territory that was friendly when the turn began"
    elif all(game.type_of(unit).lands_on_decks for unit in aircraft):
        reason = "each fighter needs a place on a friendly carrier there"
    else:
        reason = "only fighters land on carriers"
    return Refusal(
        "aircraft-landing",
        f"{units_text(aircraft)} cannot {'all ' * (len(aircraft) > 1)}land in {space}: {reason}.",
        step=step,
    )


def _deserts_fighters(zone: str, step: int | None = None) -> Refusal:
    return Refusal(
        "carrier-must-collect",
        f"In {zone} the carrier leaves a fighter with nowhere to land. It must sail to collect it.",
        step=step,
    )


def _cannot_stay(zone: str, step: int | None = None) -> Refusal:
    return Refusal(
        "noncombat-hostile",
        f"{zone} is hostile. A submarine may pass through it in non-combat, but not stop there.",
        step=step,
    )
