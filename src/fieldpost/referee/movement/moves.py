"""Carrying out a move."""

from typing import Literal

from msgspec.structs import replace

from fieldpost.referee.battle.capture import captor, capture, takes_convoy
from fieldpost.referee.events import Manner, Moved
from fieldpost.referee.factories import has_factory
from fieldpost.referee.game import Game
from fieldpost.referee.movement.command import enlist
from fieldpost.referee.movement.passengers import riders_among
from fieldpost.referee.movement.picks import Errand, How, readings
from fieldpost.referee.movement.routes import Route
from fieldpost.referee.orders import Mission, Move
from fieldpost.referee.points import movement as points
from fieldpost.referee.state import Leg, Phase
from fieldpost.referee.units import Unit, forces_of
from fieldpost.refusal import Refusal

_MISSIONS: dict[Mission, Literal["raid", "escort"]] = {"bombing": "raid", "escorting": "escort"}


def carry_out(game: Game, move: Move) -> list[Unit]:
    """Move the likeliest units that fit the order, and return them."""
    if move.mission:
        _check_raid(game, move)
    errands = next(readings(game, move))
    if game.turn.on_call:
        _call_up(game, errands)
    parties: dict[tuple[How, Route], list[Errand]] = {}
    for errand in errands:
        parties.setdefault((errand.how, errand.route), []).append(errand)
    for (how, route), party in parties.items():
        units = [errand.unit for errand in party]
        airlift = how == "drop" and game.state.phase is Phase.NONCOMBAT
        tell_moved(game, units, route, "move" if airlift else _MISSIONS.get(move.mission, how))
        leg = Leg(game.state.step, game.state.phase, tuple(unit.id for unit in units), route)
        game.turn.legs += (leg,)
        _violate_neutrals(game, route)
        {"move": _travel, "board": _board, "land": _land, "drop": _drop}[how](game, party)
        _log(game, units, route)
        if move.mission:
            game.note(units, mission=move.mission, payload=move.payload)
    moved = [errand.unit for errand in errands]
    for hook in points.moved(game):
        hook(game, move, moved)
    return moved


def tell_moved(game: Game, units: list[Unit], route: Route, how: Manner = "move") -> None:
    for power, army in forces_of(units).items():
        game.tell(Moved(power, army, route, how, ally=power != game.mover))


def _call_up(game: Game, errands: list[Errand]) -> None:
    for errand in errands:
        enlist(game, errand.route[0], [errand.unit])
        if errand.how == "board" and errand.ship and game.may_order(errand.ship):
            enlist(game, errand.route[1], game.find(errand.route[1], [errand.ship.id]))


def go_ashore(game: Game, units: list[Unit], zone: str, territory: str) -> None:
    game.alter(zone, units, aboard=None)
    game.carry(units, zone, territory)
    game.note(units, ashore=True)
    if game.is_neutral(territory):
        capture(game, territory)


def require_enemy_factory(game: Game, territory: str) -> None:
    """One that a blitz has just overrun will do, since combat movement is simultaneous."""
    if not game.was_hostile(territory) or not has_factory(game, territory):
        raise Refusal("raid", f"There is no enemy factory in {territory} to strike.")


def target_at_sea(game: Game, zone: str) -> str | None:
    """What a house rule lets bombers raid there."""
    return next(filter(None, (hook(game, zone) for hook in points.bombing_target(game))), None)


def _check_raid(game: Game, move: Move) -> None:
    types = [game.movers_type(lot.kind) for lot in move.units]
    if move.mission == "escorting" and not game.rules.raids.escorts:
        raise Refusal("raid-escorts", "Raids have no escorts in this game.")
    if game.state.phase is not Phase.COMBAT_MOVEMENT:
        raise Refusal("raid", "A raid is ordered under `Combat movement:`.")
    if move.mission == "bombing" and not all(traits.raids for traits in types):
        raise Refusal("raid", "Only bombers raid. Give the other units an order of their own.")
    if move.mission == "escorting" and not all(traits.escort for traits in types):
        raise Refusal("raid-escorts", "Only fighters escort. Order bombers `bombing`.")
    if move.mission != "bombing" or not target_at_sea(game, move.destination):
        require_enemy_factory(game, move.destination)


def _violate_neutrals(game: Game, route: Route) -> None:
    for territory in filter(game.is_neutral, route[1:]):
        if territory not in game.turn.violated:
            game.pay_for(game.rules.neutral_fee or 0, f"violating {territory}")
            game.turn.violated += (territory,)


def _travel(game: Game, party: list[Errand]) -> None:
    units, route = [errand.unit for errand in party], party[0].route
    if any(game.type_of(unit).blitzes for unit in units):
        # A blitz may be written as two orders: then the first one's end is crossed too.
        start = 0 if any(game.journey(unit).steps for unit in units) else 1
        for territory in filter(game.hostile, route[start:-1]):
            capture(game, territory, captor(game, territory, units))
    for space in route[1:]:
        if game.is_neutral(space) or takes_convoy(game, units, space):
            capture(game, space)
    game.carry(units, route[0], route[-1])
    game.note(riders_among(game, units), towed=True)


def _drop(game: Game, party: list[Errand]) -> None:
    route = party[0].route
    game.carry([errand.unit for errand in party], route[0], route[-1])
    for errand in party:
        if errand.ship:
            game.note([errand.unit], dropped_by=errand.ship.id)
        else:
            game.note([errand.unit], mission="dropping")


def _board(game: Game, party: list[Errand]) -> None:
    territory, zone = party[0].route
    game.carry([errand.unit for errand in party], territory, zone)
    for errand in party:
        assert errand.ship
        game.alter(zone, [errand.unit], aboard=errand.ship.id)
        game.note([errand.unit], boarded=True)
        game.note([errand.ship], loaded=game.state.phase)


def _land(game: Game, party: list[Errand]) -> None:
    zone, territory = party[0].route
    units = [errand.unit for errand in party]
    assault = game.state.phase is Phase.COMBAT_MOVEMENT
    game.note(units, landing=territory)
    for ship in {errand.ship for errand in party if errand.ship}:
        voyage = game.journey(ship)
        beaches = tuple(dict.fromkeys((*voyage.beaches, territory)))
        assaulted = voyage.assaulted or assault
        game.note([ship], beaches=beaches, assaulted=assaulted, unloaded_at=game.state.step)
    # Where there may be a sea battle, the cargo goes ashore only after it.
    if not assault or not game.enemy_ships_in(zone):
        go_ashore(game, units, zone, territory)


def _log(game: Game, units: list[Unit], route: Route) -> None:
    in_combat_movement = game.state.phase is Phase.COMBAT_MOVEMENT
    for unit in units:
        journey = game.journey(unit)
        whole = (journey.route or route[:1]) + route[1:]
        game.turn.journeys[unit.id] = replace(
            journey,
            route=whole,
            combat_steps=len(whole) - 1 if in_combat_movement else journey.combat_steps,
            free_steps=game.board.free_steps(whole),
            step=game.state.step,
        )
