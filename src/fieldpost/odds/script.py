"""Reading an edition's round of battle, to see whether the exact solvers can play it."""

from functools import lru_cache
from typing import NamedTuple

from fieldpost.referee.battle import escape, firing, losses, retreat
from fieldpost.referee.battle.bearing import declared
from fieldpost.referee.rules import BattleStep, Rules

_NEEDED, _HARMLESS = "needed", "harmless"

_ROUND: tuple[tuple[BattleStep, str], ...] = (
    (firing.unescorted_transports_sink, "transports_sink_at_once"),
    (escape.before_round_1, "attackers_dive_at_once defenders_dive_at_once"),
    (escape.attackers_before_round_1, "attackers_dive_at_once"),
    (losses.brief_defender, _HARMLESS),
    (firing.gun_fires, _NEEDED),
    (losses.take_sudden_losses, _NEEDED),
    (firing.ships_bombard, _NEEDED),
    (firing.submarines_fire, _NEEDED),
    (losses.take_sudden_losses, _NEEDED),
    (firing.attackers_fire, _NEEDED),
    (losses.mark_defenders, _NEEDED),
    (escape.defenders, "defenders_dive_under_fire"),
    (firing.defenders_fire, _NEEDED),
    (losses.mark_attackers, _NEEDED),
    (firing.casualties_go, _NEEDED),
    (firing.defenceless_transports_sink, "transports_sink"),
    (firing.end_if_stalemate_of_warships, _HARMLESS),
    (firing.end_if_stalemate, _HARMLESS),
    (retreat.attacker_may_retreat, _NEEDED),
    (firing.end_if_stalemate, _HARMLESS),
    (escape.either_side, "attackers_dive defenders_dive"),
    (escape.attackers, "attackers_dive"),
)
"""Every step that the solvers know, in the only order in which they know it."""


class Script(NamedTuple):
    """The steps that only some editions have. `at once` is before the first round."""

    transports_sink_at_once: bool = False
    transports_sink: bool = False
    attackers_dive_at_once: bool = False
    defenders_dive_at_once: bool = False
    defenders_dive_under_fire: bool = False
    attackers_dive: bool = False
    defenders_dive: bool = False


@lru_cache(maxsize=256)
def script_of(rules: Rules) -> Script | None:
    """None if a step is unknown, missing or out of its place: such battles must be sampled.

    Steps that say which battles they touch are left to `bearings`.
    """
    steps, found = [step for step in rules.battle_steps.values() if not declared(step)], set()
    for known, meaning in _ROUND:
        if steps and steps[0] is known:
            del steps[0]
            found.update(meaning.split())
        elif meaning == _NEEDED:
            return None
    return None if steps else Script(*(name in found for name in Script._fields))
