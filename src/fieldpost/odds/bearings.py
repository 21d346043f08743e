"""What the house rules in force do to one battle, and whether the solvers can follow it."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from fieldpost.dice import HANDS, Hand
from fieldpost.odds.clash import Clash, Troop
from fieldpost.referee.battle.bearing import Bearing, bearing_of, declared
from fieldpost.referee.battle.fighting import line_up
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.battle.volleys import replaced_values
from fieldpost.referee.game import Game
from fieldpost.referee.points.battle import IN_A_ROUND, combat_values
from fieldpost.referee.rules import Rules
from fieldpost.referee.skirmish import Skirmish, stage
from fieldpost.referee.state import Battle

Addition = Callable[..., Any]


def additions(rules: Rules) -> list[Addition]:
    """The plugs in a round, and the steps that say what they touch. `script` judges the others."""
    plugs = [plug for point in IN_A_ROUND for plug in rules.plugs.get(point, ())]
    return plugs + list(filter(declared, rules.battle_steps.values())) if rules.house else plugs


def bearings(game: Game, battle: Battle) -> dict[Addition, Bearing]:
    """Those that touch this battle."""
    found = ((one, bearing_of(one, game, battle)) for one in additions(game.rules))
    return {one: how for one, how in found if how}


def staged(skirmish: Skirmish) -> tuple[Game, Battle]:
    game = stage(skirmish)
    return game, line_up(game, game.turn.engagements[0])


def as_the_rules_have_it(clash: Clash, game: Game, battle: Battle) -> Clash:
    """With the values that hold throughout or, if more than that changes, marked for sampling."""
    changes = {one: how for one, how in bearings(game, battle).items() if how != "asks"}
    if not changes:
        return clash
    if all(how == "steady" and one in combat_values(game) for one, how in changes.items()):
        attackers, defenders = (
            _revalued(game, battle, hand, troops)
            for hand, troops in zip(HANDS, (clash.attackers, clash.defenders), strict=True)
        )
        if attackers is not None and defenders is not None:
            return replace(clash, attackers=attackers, defenders=defenders)
    return replace(clash, irregular=True)


def _revalued(
    game: Game, battle: Battle, hand: Hand, troops: Iterable[Troop]
) -> list[Troop] | None:
    """None if like units differ, for then an order of losses does not say which of them fall."""
    replaced, values = replaced_values(game, battle, hand), dict[tuple[str, str], int | None]()
    for unit in units_of(game, battle, hand):
        value = replaced.get(unit.id)
        if values.setdefault((unit.power, unit.kind), value) != value:
            return None
    return [_at(troop, hand, values.get((troop.power, troop.traits.kind))) for troop in troops]


def _at(troop: Troop, hand: Hand, value: int | None) -> Troop:
    if value is None:
        return troop
    if hand == "defender":
        return replace(troop, traits=dataclasses.replace(troop.traits, defence=value))
    traits = dataclasses.replace(
        troop.traits, attack=value, attack_dice=1, keeps_best_die=False, takes_support=False
    )
    return replace(troop, traits=traits)
