from collections.abc import Iterator

from fieldpost.dice import Hand
from fieldpost.house_rules import Game, battle
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.state import Battle

RULE = advantage(
    "na-mobile-warfare",
    11,
    "Mobile warfare",
    "In a land attack, each fighter gives +1 to one mechanized infantry or tank of its own power.",
    """
    They are paired anew in each round: `mech` first, then `arm`, then `elite`. A fighter that is in
    a dogfight gives nothing.
    """,
)
MOBILE = ("mech", "arm", "elite")


def _covered(game: Game, fight: Battle) -> Iterator[int]:
    attackers = units_of(game, fight, "attacker")
    for power in {unit.power for unit in attackers if game.holds(unit.power, RULE.name)}:
        own = [unit for unit in attackers if unit.power == power]
        fighters = sum(game.type_of(unit).is_a("ftr") for unit in own)
        yield from [unit.id for kind in MOBILE for unit in own if unit.kind == kind][:fighters]


@RULE.at(battle.combat_bonuses)
@touches(lambda game, fight: any(_covered(game, fight)))
def give_cover(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    if hand == "defender" or any(duel(game, fight) for duel in battle.air_duels(game)):
        return {}
    return dict.fromkeys(_covered(game, fight), 1)
