"""Bombing raids and rockets."""

from typing import Literal

from fieldpost.referee.battle.volleys import each_units_dice
from fieldpost.referee.events import Bombed, RocketAimed
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import shoot_at
from fieldpost.referee.movement.moves import require_enemy_factory
from fieldpost.referee.orders import Rocket
from fieldpost.referee.units import Unit
from fieldpost.refusal import Refusal


def raiders_in(game: Game, territory: str) -> list[Unit]:
    return [unit for unit in game.own_in(territory) if game.journey(unit).bombing]


def raid(game: Game, territory: str) -> None:
    game.remove(territory, shoot_at(game, territory, raiders_in(game, territory)))
    bombers = raiders_in(game, territory)
    if not bombers:
        return
    traits = game.type_of(bombers[0])
    faces = game.roll("attacker", len(bombers) * traits.attack_dice)
    total = max if traits.keeps_best_die else sum
    loads = [total(dice) + traits.raid_bonus for dice in each_units_dice(faces, traits.attack_dice)]
    _charge(game, territory, "raid", faces, loads)


def aim_rocket(game: Game, order: Rocket) -> None:
    origin, target = order.origin, order.target
    guns = [unit for unit in game.own_in(origin) if game.type_of(unit).gun and not unit.aboard]
    if not guns:
        raise Refusal("rocket", f"{game.mover} has no gun on the ground in {origin}.")
    reach = game.type_of(guns[0]).rocket_range
    if not reach:
        raise Refusal("rocket", f"{game.mover} has not discovered rockets.")
    require_enemy_factory(game, target)
    if origin in game.turn.rockets or target in game.turn.rockets.values():
        raise Refusal(
            "rocket", "A turn allows one rocket from each territory, one at each factory."
        )
    distance = game.board.flight_distances(origin)[target]
    if distance > reach:
        raise Refusal(
            "rocket",
            f"{target} is {distance} spaces from {origin}, neutrals avoided. Rockets fly {reach}.",
        )
    game.turn.rockets[origin] = target
    game.note(guns[:1], spent="fired a rocket")
    game.tell(RocketAimed(game.mover, origin, target))


def launch_rocket(game: Game, territory: str) -> None:
    faces = game.roll("attacker", 1)
    _charge(game, territory, "rocket", faces, faces)


def _charge(
    game: Game, territory: str, by: Literal["raid", "rocket"], faces: list[int], loads: list[int]
) -> None:
    value, victim = game.board[territory].value, game.state.owners[territory]
    earlier = game.turn.bombed.get(territory, 0)
    cost = sum(min(load, value) for load in loads)
    if game.rules.raids_share_one_limit:
        cost = min(cost, value - earlier)
    cost = min(cost, game.state.cash[victim])
    game.state.cash[victim] -= cost
    game.turn.bombed[territory] = earlier + cost
    game.tell(Bombed(territory, victim, by, faces, cost))
