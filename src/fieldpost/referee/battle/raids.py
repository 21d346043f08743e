"""Bombing raids and rockets."""

from collections.abc import Mapping, Sequence
from typing import Literal

from fieldpost.dice import HANDS
from fieldpost.referee.battle.firing import casualties_go, gun_fires, shoot
from fieldpost.referee.battle.losses import mark_attackers, mark_defenders, take_sudden_losses
from fieldpost.referee.battle.sides import called_up, plans, units_of, withdraw
from fieldpost.referee.battle.volleys import Shooter
from fieldpost.referee.events import Bombed, RocketAimed
from fieldpost.referee.factories import most_damage
from fieldpost.referee.game import Game
from fieldpost.referee.movement.moves import require_enemy_factory
from fieldpost.referee.orders import Intercept, Lot, Rocket, lots_in
from fieldpost.referee.rules import BattleStep
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Unit, UnitType, army_of, forces_of, forces_text
from fieldpost.refusal import Refusal


def could_intercept(game: Game, territory: str, power: str) -> list[Unit]:
    there = game.units_in(territory) if game.rules.raids.escorts else ()
    return [unit for unit in there if unit.power == power and game.type_of(unit).intercept]


def interceptors(
    game: Game, territory: str, power: str, count: int | None, lots: Sequence[Lot] = ()
) -> list[Unit]:
    """Those that an order means: the lots that it names, or so many fighters, or all."""
    able = could_intercept(game, territory, power)
    return able if count is None else called_up(game, able, lots or [Lot(count, "ftr")])


def interception(territory: str, flight: Sequence[Unit], power: str | None) -> Intercept:
    army = army_of(flight)
    lots = () if army.keys() <= {"ftr"} else lots_in(army)
    return Intercept(territory, len(flight), power, lots)


def possible_flights(able: Sequence[Unit]) -> list[list[Unit]]:
    """To choose from: any number of one kind, or all that there are."""
    kinds = [[unit for unit in able if unit.kind == kind] for kind in army_of(able)]
    flights = [alike[:count] for alike in kinds for count in range(1, len(alike) + 1)]
    return flights + [list(able)] * (len(kinds) > 1)


def _scramble(game: Game, battle: Battle) -> Question | None:
    """Before any die, each defending power says how many fighters rise."""
    for power in filter(game.is_enemy, game.rules.powers):
        fighters = could_intercept(game, battle.space, power)
        if not fighters or power in battle.answered:
            continue
        ordered = plans(game, battle.space, power, Intercept)
        if not ordered:
            return Question("intercept", power, battle.space)
        _, order = ordered[-1]
        rising = interceptors(game, battle.space, power, order.count, order.units)
        game.note(rising, mission="intercepting")
        battle.sides["defender"] += tuple(unit.id for unit in rising)
        battle.answered += (power,)
    if aloft := units_of(game, battle, "defender"):
        game.announce(f"{forces_text(forces_of(aloft))} rise against the raid.")
    return None


def _dogfight(game: Game, battle: Battle) -> None:
    raiders, aloft = (map(game.type_of, units_of(game, battle, hand)) for hand in HANDS)
    if battle.sides["defender"]:
        shoot(game, battle, "defender", "main", [Shooter(t.kind, t.intercept) for t in aloft])
        shoot(
            game,
            battle,
            "attacker",
            "main",
            [Shooter(t.kind, t.escort) for t in raiders if t.escort],
        )


def _escorts_turn_away(game: Game, battle: Battle) -> None:
    raiders = units_of(game, battle, "attacker")
    withdraw(battle, [unit for unit in raiders if not game.type_of(unit).raids])


def _bomb(game: Game, battle: Battle) -> None:
    battle.over = True
    bombers = [unit for unit in units_of(game, battle, "attacker") if game.type_of(unit).raids]
    payloads = [game.journey(unit).payload for unit in bombers]
    faces, loads, plunder = list[int](), list[int](), 0
    for traits in (game.type_of(unit) for unit in bombers if not game.journey(unit).payload):
        faces += (dice := game.roll("attacker", traits.plunder_dice + traits.attack_dice))
        plunder += sum(dice[: traits.plunder_dice])
        loads.append(bomb_load(traits, dice[traits.plunder_dice :]))
    if faces:
        _charge(game, battle.space, "raid", faces, loads, plunder)
    for name in filter(None, payloads):
        game.rules.payloads[name].falls(game, battle.space)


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
_GUN_AND_BOMBS = ("gun", "gun's losses", "bombs")
GUN_LAST: Mapping[str, BattleStep] = {
    **{name: step for name, step in RAID_STEPS.items() if name not in _GUN_AND_BOMBS},
    "escorts turn away": _escorts_turn_away,
    **{name: RAID_STEPS[name] for name in _GUN_AND_BOMBS},
}
"""The other order of a raid: the gun fires after the dogfight, and only at bombers."""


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
    loaded = [gun for gun in guns if game.journey(gun).spent != "fired a rocket"]
    guns.sort(
        key=lambda gun: (
            not game.type_of(gun).rocket_range,
            gun not in loaded,
            game.range_left(gun),
        )
    )
    reach = game.type_of(guns[0]).rocket_range
    if not reach:
        raise Refusal("rocket", f"{game.mover}'s guns launch no rockets.")
    require_enemy_factory(game, target)
    if game.turn.rockets and game.rules.guns.one_rocket_a_turn:
        raise Refusal("rocket", "A power launches one rocket a turn.")
    if game.type_of(guns[0]).launches_freely:
        if guns[0] not in loaded:
            raise Refusal("rocket", f"Each gun launches once a turn, and those in {origin} have.")
    elif len(loaded) < len(guns) or target in game.turn.rockets.values():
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
    game.turn.rockets[str(guns[0].id)] = target
    game.note(guns[:1], spent="fired a rocket")
    game.tell(RocketAimed(game.mover, origin, target))


def launch_rocket(game: Game, territory: str) -> None:
    """Each of those that are aimed at it."""
    for _ in range(list(game.turn.rockets.values()).count(territory)):
        faces = game.roll("attacker", 1)
        _charge(game, territory, "rocket", faces, faces)


def shelter_of(game: Game, territory: str) -> int:
    """What the damage of a raid or a rocket is divided by."""
    return game.types_of(game.first_owner(territory) or "")["ic"].shelter


def _charge(
    game: Game,
    territory: str,
    by: Literal["raid", "rocket"],
    faces: list[int],
    loads: list[int],
    plunder: int = 0,
) -> None:
    state, victim = game.state, game.first_owner(territory)
    assert victim
    each, in_all = most_harm(game, territory)
    if game.rules.raids.effect == "damage":
        harm = min(sum(loads) // shelter_of(game, territory), in_all)
        plunder = min(plunder, state.cash[victim])
        state.cash[victim] -= plunder
        state.damage[territory] = state.damage.get(territory, 0) + harm
        game.tell(Bombed(territory, victim, by, faces, plunder, harm))
    else:
        harm = min(sum(min(load, each) for load in loads), in_all)
        state.cash[victim] -= harm
        game.turn.bombed[territory] = game.turn.bombed.get(territory, 0) + harm
        game.tell(Bombed(territory, victim, by, faces, harm, 0))
