"""Bombing raids and rockets."""

from collections.abc import Mapping, Sequence
from typing import Literal

from fieldpost.dice import HANDS
from fieldpost.referee.battle.firing import casualties_go, gun_fires, shoot
from fieldpost.referee.battle.losses import mark_attackers, mark_defenders, take_sudden_losses
from fieldpost.referee.battle.sides import plans, units_of
from fieldpost.referee.battle.volleys import Shooter, each_units_dice
from fieldpost.referee.events import Announced, Bombed, RocketAimed
from fieldpost.referee.factories import most_damage
from fieldpost.referee.game import Game
from fieldpost.referee.movement.moves import require_enemy_factory
from fieldpost.referee.orders import Intercept, Rocket
from fieldpost.referee.rules import BattleStep
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Unit, UnitType, forces_of, forces_text
from fieldpost.refusal import Refusal


def could_intercept(game: Game, territory: str, power: str) -> list[Unit]:
    there = game.units_in(territory) if game.rules.raids.escorts else ()
    return [unit for unit in there if unit.power == power and game.type_of(unit).intercept]


def _scramble(game: Game, battle: Battle) -> Question | None:
    """Before any die, each defending power says how many fighters rise."""
    for power in filter(game.is_enemy, game.rules.powers):
        fighters = could_intercept(game, battle.space, power)
        if not fighters or power in battle.answered:
            continue
        ordered = plans(game, battle.space, power, Intercept)
        if not ordered:
            return Question("intercept", power, battle.space)
        rising = fighters[: ordered[-1][1].count]
        game.note(rising, mission="intercepting")
        battle.sides["defender"] += tuple(unit.id for unit in rising)
        battle.answered += (power,)
    if interceptors := units_of(game, battle, "defender"):
        game.tell(Announced(f"{forces_text(forces_of(interceptors))} rise against the raid."))
    return None


def _dogfight(game: Game, battle: Battle) -> None:
    raiders, interceptors = (map(game.type_of, units_of(game, battle, hand)) for hand in HANDS)
    if battle.sides["defender"]:
        shoot(
            game, battle, "defender", "main", [Shooter(t.kind, t.intercept) for t in interceptors]
        )
        shoot(
            game,
            battle,
            "attacker",
            "main",
            [Shooter(t.kind, t.escort) for t in raiders if t.escort],
        )


def _bomb(game: Game, battle: Battle) -> None:
    battle.over = True
    bombers = [unit for unit in units_of(game, battle, "attacker") if game.type_of(unit).raids]
    if not bombers:
        return
    traits = game.type_of(bombers[0])
    faces = game.roll("attacker", len(bombers) * traits.attack_dice)
    loads = [bomb_load(traits, dice) for dice in each_units_dice(faces, traits.attack_dice)]
    _charge(game, battle.space, "raid", faces, loads)


def bomb_load(traits: UnitType, faces: Sequence[int]) -> int:
    return (max(faces) if traits.keeps_best_die else sum(faces)) + traits.raid_bonus


def most_harm(game: Game, territory: str) -> tuple[int, int]:
    """What one more load can do to a factory's owner, and what all further loads can."""
    rules, value = game.rules.raids, game.board[territory].value
    if rules.effect == "damage":
        room = most_damage(game, territory) - game.state.damage.get(territory, 0)
        return room, room
    cash = game.state.cash[game.first_owner(territory) or ""]
    if rules.cap == "whole turn":
        cash = min(cash, value - game.turn.bombed.get(territory, 0))
    return cash if rules.cap == "none" else value, cash


RAID_STEPS: Mapping[str, BattleStep] = {
    "interceptors": _scramble,
    "gun": gun_fires,
    "gun's losses": take_sudden_losses,
    "dogfight": _dogfight,
    "raider's losses": mark_attackers,
    "defender's losses": mark_defenders,
    "casualties": casualties_go,
    "bombs": _bomb,
}


def aim_rocket(game: Game, order: Rocket) -> None:
    if not game.rules.technologies:
        raise game.rules.lacks("rockets")
    origin, target = order.origin, order.target
    guns = [unit for unit in game.own_in(origin) if game.type_of(unit).gun and not unit.aboard]
    if not guns:
        raise Refusal("rocket", f"{game.mover} has no gun on the ground in {origin}.")
    guns = [gun for gun in guns if game.journey(gun).spent != "was captured"]
    if not guns:
        raise Refusal("rocket", "A gun does not launch in the turn in which it is captured.")
    guns.sort(key=game.range_left)
    reach = game.type_of(guns[0]).rocket_range
    if not reach:
        raise Refusal("rocket", f"{game.mover}'s guns launch no rockets.")
    require_enemy_factory(game, target)
    if game.turn.rockets and game.rules.guns.one_rocket_a_turn:
        raise Refusal("rocket", "A power launches one rocket a turn.")
    if origin in game.turn.rockets or target in game.turn.rockets.values():
        raise Refusal(
            "rocket", "A turn allows one rocket from each territory, one at each factory."
        )
    closed = game.closed_skies() if game.rules.neutral_fee is None else frozenset()
    distance = game.board.flight_distances(origin, closed)[target]
    if distance > reach:
        raise Refusal(
            "rocket",
            f"{target} is {distance} spaces from {origin} by air. Rockets fly {reach}.",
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
    state, victim = game.state, game.first_owner(territory)
    assert victim
    each, in_all = most_harm(game, territory)
    harm = min(sum(min(load, each) for load in loads), in_all)
    if game.rules.raids.effect == "damage":
        state.damage[territory] = state.damage.get(territory, 0) + harm
        game.tell(Bombed(territory, victim, by, faces, 0, harm))
    else:
        state.cash[victim] -= harm
        game.turn.bombed[territory] = game.turn.bombed.get(territory, 0) + harm
        game.tell(Bombed(territory, victim, by, faces, harm, 0))
