"""Carrying out a move."""

from msgspec.structs import replace

from fieldpost.referee.battle.capture import capture
from fieldpost.referee.events import Moved
from fieldpost.referee.game import Game
from fieldpost.referee.movement.picks import Errand, How, readings
from fieldpost.referee.movement.routes import Route
from fieldpost.referee.orders import Move
from fieldpost.referee.state import Leg, Phase
from fieldpost.referee.units import Unit, army_of
from fieldpost.refusal import Refusal


def carry_out(game: Game, move: Move) -> list[Unit]:
    """Move the likeliest units that fit the order, and return them."""
    if move.bombing:
        _check_raid(game, move)
    errands = next(readings(game, move))
    parties: dict[tuple[How, Route], list[Errand]] = {}
    for errand in errands:
        parties.setdefault((errand.how, errand.route), []).append(errand)
    for (how, route), party in parties.items():
        units = [errand.unit for errand in party]
        game.tell(Moved(game.mover, army_of(units), route, "raid" if move.bombing else how))
        leg = Leg(game.state.step, game.state.phase, tuple(unit.id for unit in units), route)
        game.turn.legs += (leg,)
        {"move": _travel, "board": _board, "land": _land}[how](game, party)
        _log(game, units, route, move.bombing)
    return [errand.unit for errand in errands]


def go_ashore(game: Game, units: list[Unit], zone: str, territory: str) -> None:
    game.alter(zone, units, aboard=None)
    game.carry(units, zone, territory)
    game.note(units, ashore=True)


def require_enemy_factory(game: Game, territory: str) -> None:
    there = game.enemies_in(territory)
    if not game.hostile(territory) or not any(game.type_of(unit).factory for unit in there):
        raise Refusal("raid", f"There is no enemy factory in {territory} to strike.")


def _check_raid(game: Game, move: Move) -> None:
    if game.state.phase is not Phase.COMBAT_MOVEMENT:
        raise Refusal("raid", "A raid is ordered under `Combat movement:`.")
    if not all(game.movers_type(lot.kind).raids for lot in move.units):
        raise Refusal("raid", "Only bombers raid. Give the other units an order of their own.")
    require_enemy_factory(game, move.destination)


def _travel(game: Game, party: list[Errand]) -> None:
    units, route = [errand.unit for errand in party], party[0].route
    if any(game.type_of(unit).blitzes for unit in units):
        # A blitz may be written as two orders: then the first one's end is crossed too.
        start = 0 if any(game.journey(unit).steps for unit in units) else 1
        for territory in filter(game.hostile, route[start:-1]):
            capture(game, territory)
    game.carry(units, route[0], route[-1])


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
    ships = [errand.ship for errand in party if errand.ship]
    game.note(units + ships, landing=territory)
    if game.state.phase is Phase.COMBAT_MOVEMENT:
        game.note(ships, assaulted=True)
    # From a hostile zone the cargo goes ashore only when the sea battle is won.
    if not game.hostile(zone):
        go_ashore(game, units, zone, territory)


def _log(game: Game, units: list[Unit], route: Route, bombing: bool) -> None:
    in_combat_movement = game.state.phase is Phase.COMBAT_MOVEMENT
    for unit in units:
        journey = game.journey(unit)
        whole = (journey.route or route[:1]) + route[1:]
        game.turn.journeys[unit.id] = replace(
            journey,
            route=whole,
            combat_steps=len(whole) - 1 if in_combat_movement else journey.combat_steps,
            step=game.state.step,
            bombing=journey.bombing or bombing,
        )
