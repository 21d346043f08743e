"""Anti-aircraft fire."""

from itertools import groupby

from fieldpost.referee.battle.volleys import Shooter, fire
from fieldpost.referee.events import Fired, Lost
from fieldpost.referee.game import Game
from fieldpost.referee.state import Phase
from fieldpost.referee.units import KINDS, Unit, UnitType, forces_of


def gun_value(game: Game, space: str) -> int:
    """The value of the one gun that fires in this space; 0 if none does."""
    if game.board[space].sea or not game.hostile(space):
        return 0
    return max((game.type_of(unit).gun for unit in game.enemies_in(space)), default=0)


def draws_fire(game: Game, traits: UnitType, space: str) -> bool:
    if game.state.phase is Phase.NONCOMBAT and not game.rules.guns_fire_in_noncombat:
        return False
    return traits.domain == "air" and not traits.evades_guns and gun_value(game, space) > 0


def shoot_at(game: Game, space: str, units: list[Unit], in_round: int = 0) -> list[Unit]:
    """Fire the gun in a space at the aircraft among `units`; return those that it hits."""
    targets = [unit for unit in units if draws_fire(game, game.type_of(unit), space)]
    if not targets:
        return []
    targets.sort(key=lambda unit: (KINDS.index(unit.kind), game.range_left(unit)))
    value = gun_value(game, space)
    shots, hit = [], []
    for kind, alike in groupby(targets, lambda unit: unit.kind):
        flight = list(alike)
        (volley,) = fire(game, "defender", [Shooter(kind, value)] * len(flight))
        shots.append(volley)
        hit += flight[: volley.hits] if game.rules.low_luck else _each(flight, volley.faces, value)
    game.tell(Fired(space, in_round, "defender", "gun", shots, len(hit)))
    if hit:
        game.tell(Lost(space, forces_of(hit), "gun"))
    return hit


def _each(flight: list[Unit], faces: list[int], value: int) -> list[Unit]:
    return [unit for unit, face in zip(flight, faces, strict=True) if face <= value]


def fire_at_overflights(game: Game) -> None:
    """As a movement phase closes: order by order, along each route."""
    flying = {u.id: (space, u) for space, u in game.own_units() if game.type_of(u).domain == "air"}
    for leg in game.turn.legs:
        if leg.phase is not game.state.phase:
            continue
        for index, over in enumerate(leg.route[1:], 1):
            aircraft = [flying[number][1] for number in leg.units if number in flying]
            if index == len(leg.route) - 1:
                # Where a flight ends, the gun fires in the battle or the raid.
                aircraft = [unit for unit in aircraft if game.journey(unit).step != leg.step]
            for unit in shoot_at(game, over, aircraft):
                game.remove(flying.pop(unit.id)[0], [unit])
