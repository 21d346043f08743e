"""Placing new units."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from fieldpost.referee.annexes import found_annex, require_built
from fieldpost.referee.events import Forfeited, Moved, Placed
from fieldpost.referee.factories import (
    cannot_found_factory,
    has_factory,
    has_gun,
    output_left,
    production_limits,
    second_gun,
)
from fieldpost.referee.game import Game
from fieldpost.referee.house.answers import require_open
from fieldpost.referee.movement.decks import aloft, carriers_in, free_places, room_on_decks
from fieldpost.referee.movement.landing_places import LandingPlan, at_rest
from fieldpost.referee.orders import Move, Place
from fieldpost.referee.phases import mustering
from fieldpost.referee.phases.purchases import army_in
from fieldpost.referee.state import Phase, Placement
from fieldpost.referee.units import Unit, UnitType, army_of, army_text, in_order, units_text
from fieldpost.refusal import Refusal


def place(game: Game, order: Place) -> None:
    require_open(game, Phase.PLACING)
    if game.mover not in game.rules.militias:
        game.require_capital("place units")
    army, reserve = army_in(order.units), Counter(game.state.reserves.get(game.mover, {}))
    if Counter(army) - reserve:
        raise Refusal(
            "placing-reserve", f"{game.mover} has {army_text(in_order(reserve))} left to place."
        )
    require_built(game, order.space)
    if order.space in game.turn.new_annexes:
        raise Refusal("placing-space", f"{order.space} takes new ships from the next turn on.")
    with _keeping_decks_for_waiting_fighters(game):
        # Carriers first, so that fighters on the same line find them.
        for kind in sorted(army, key=lambda kind: not game.movers_type(kind).deck):
            _place_kind(game, game.movers_type(kind), army[kind], order)
        game.state.reserves[game.mover] = in_order(reserve - Counter(army))
    game.tell(Placed(game.mover, army, order.space))


def board_carrier(game: Game, order: Move) -> None:
    """Fighters go aboard a carrier that their territory's factory has just built."""
    territory, zone = order.origin, order.destination
    army = army_in(order.units)
    flies = all(game.movers_type(kind).lands_on_decks for kind in army)
    if not flies or order.via or order.mission:
        raise Refusal("phase", "Movement is over. Only fighters may still board a new carrier.")
    if not game.rules.carriers.fighters_board_new_ones:
        raise Refusal(
            "placing-carrier",
            "Fighters cannot board during placing: they fly to a carrier in non-combat.",
        )
    fighters: list[Unit] = []
    for kind, count in army.items():
        there = [u for u in game.own_in(territory) if u.kind == kind and not game.journey(u).spent]
        if len(there) < count:
            raise Refusal("movement-units", f"{game.mover} has {len(there)} {kind} in {territory}.")
        fighters += there[:count]
    game.turn.fighters_boarded += ((territory, zone),) * len(fighters)
    _tie_carriers(game, territory, zone)
    _require_deck_room(game, zone, 0)
    game.carry(fighters, territory, zone)
    game.tell(Moved(game.mover, army_of(fighters), (territory, zone), "board"))


def close(game: Game) -> None:
    if game.state.hirelings.get(game.mover):
        mustering.close(game)
    if not game.rules.factories.keep_unplaced_units and (
        army := game.state.reserves.pop(game.mover, {})
    ):
        game.tell(Forfeited(game.mover, army))


def _place_kind(game: Game, traits: UnitType, count: int, order: Place) -> None:
    space = order.space
    if refusal := game.cannot_stay(game.mover, traits.kind, space):
        raise refusal
    if traits.building:
        for _ in range(count):
            _found_building(game, traits, order)
        return
    if game.mover in game.rules.militias:
        mustering.muster(game, traits.kind, count, space)
        return
    factories = _factories_for(game, traits, order)
    if traits.gun and game.rules.guns.one_a_territory and (count > 1 or has_gun(game, space)):
        raise second_gun(space)
    if game.hostile(space) and not game.rules.factories.launch_into_hostile_zones:
        raise Refusal("placing-space", f"{space} is hostile, and no ship is launched into it.")
    if (left := output_left(game, [factories] * count)) < count:
        limits = production_limits(game)
        builds = " and ".join(f"{name} builds {limits[name]} a turn" for name in factories)
        raise Refusal("placing-limit", f"{builds}: there is room for {left} more, not {count}.")
    if traits.domain == "air" and game.board[space].sea:
        _require_deck_room(game, space, count)
    new = [game.create(space, game.mover, traits.kind) for _ in range(count)]
    game.turn.placements += tuple(Placement(unit.id, space, factories) for unit in new)


def _found_building(game: Game, traits: UnitType, order: Place) -> None:
    territory = order.space
    if not game.held_all_turn(territory):
        raise Refusal(
            "placing-factory",
            f"A new {traits.name} needs a territory that {game.mover} has owned since the turn "
            "began.",
        )
    if traits.annex:
        zone = next((lot.facing for lot in order.units if lot.facing), None)
        game.turn.new_annexes += (found_annex(game, traits, territory, zone),)
    elif refusal := cannot_found_factory(game, territory):
        raise refusal
    else:
        game.turn.new_factories += (territory,)
    game.create(territory, game.mover, traits.kind)


def _factories_for(game: Game, traits: UnitType, order: Place) -> tuple[str, ...]:
    space = game.board[order.space]
    afloat = traits.lands_on_decks and game.rules.carriers.take_new_fighters != "never"
    if space.sea != (traits.domain == "sea") and not (space.sea and afloat):
        where = "a sea zone beside" if traits.domain == "sea" else "the territory of"
        raise Refusal("placing-space", f"A new {traits.name} goes in {where} its factory.")
    usable = production_limits(game)
    near = game.board.coasts(space.name) if space.sea else [space.name]
    if order.factory and order.factory not in near:
        raise Refusal("placing-space", f"{order.factory} does not build in {space.name}.")
    near = [order.factory] if order.factory else near
    if factories := tuple(name for name in near if name in usable):
        return factories
    idle = next((name for name in near if has_factory(game, name)), None)
    reason = (
        f"{game.mover} needs to have owned {idle} and its factory since the turn began"
        if idle
        else f"No factory builds in {space.name}"
    )
    raise Refusal("placing-space", f"{reason}. Usable: {', '.join(usable) or 'none'}.")


def _new_in(game: Game, zone: str) -> list[Unit]:
    return game.find(zone, [one.unit for one in game.turn.placements if one.space == zone])


def _require_deck_room(game: Game, zone: str, count: int) -> None:
    if game.rules.carriers.take_new_fighters == "if own":
        carriers = [c for c in carriers_in(game, zone, game.mover) if c.power == game.mover]
        room = sum(free_places(game, carrier, zone) for carrier in carriers)
        waiting = [unit.power for unit in aloft(game, zone) if game.type_of(unit).lands_on_decks]
        # Other powers' aircraft under its orders need these places only if there are no others.
        own, elsewhere = waiting.count(game.mover), room_on_decks(game, zone, game.mover) - room
        room -= own + max(len(waiting) - own - elsewhere, 0)
        which = f"a carrier of {game.mover}'s own"
    else:
        new = list(map(game.type_of, _new_in(game, zone)))
        room = sum(traits.deck - traits.lands_on_decks for traits in new)
        room -= sum(there == zone for _, there in game.turn.fighters_boarded)
        which = "a carrier placed this turn"
    if room < count:
        raise Refusal("placing-carrier", f"Each fighter needs a free place on {which} in {zone}.")


def _tie_carriers(game: Game, territory: str, zone: str) -> None:
    """Settle that this territory built enough of the zone's new carriers for its fighters."""
    decks = {unit.id: game.type_of(unit).deck for unit in _new_in(game, zone)}
    placements = list(game.turn.placements)
    theirs = [
        n for n, one in enumerate(placements) if decks.get(one.unit) and territory in one.factories
    ]
    theirs.sort(key=lambda n: len(placements[n].factories))
    boarded = game.turn.fighters_boarded.count((territory, zone))
    needed = ceil(boarded / max(decks.values())) if theirs else 1
    for n in theirs[:needed]:
        placements[n] = Placement(placements[n].unit, zone, (territory,))
    game.turn.placements = tuple(placements)
    if len(theirs) < needed or output_left(game, []) < 0:
        raise Refusal(
            "placing-carrier",
            f"Fighters in {territory} board only a carrier that its factory has built this turn, "
            f"and {zone} has no room on one. Place the carrier first.",
        )


@contextmanager
def _keeping_decks_for_waiting_fighters(game: Game) -> Iterator[None]:
    if not game.rules.carriers.fighters_wait_for_new_ones:
        yield
        return
    doomed = LandingPlan(game, at_rest).shortfall
    yield
    plan = LandingPlan(game, at_rest)
    if plan.shortfall > doomed:
        raise Refusal(
            "carrier-must-collect",
            f"That leaves no deck for {units_text(plan.at_risk())} waiting at sea. "
            "Place a carrier there first.",
        )
