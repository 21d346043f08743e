from fieldpost.dice import Hand
from fieldpost.house_rules import Game, HouseRule, battle
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.state import Battle

RULE = HouseRule(
    "wolf-packs",
    "Wolf packs",
    GROUP,
    "Two or more German submarines that attack together have +1 in the first round.",
)


def _pack(game: Game, fight: Battle) -> list[int]:
    units = units_of(game, fight, "attacker") if fight.round == 1 else []
    pack = [unit.id for unit in units if unit.power == "Germany" and game.type_of(unit).submarine]
    return pack if len(pack) > 1 else []


@RULE.at(battle.combat_bonuses)
@touches(lambda game, fight: bool(_pack(game, fight)))
def hunt_together(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    return dict.fromkeys(_pack(game, fight), 1) if hand == "attacker" else {}
