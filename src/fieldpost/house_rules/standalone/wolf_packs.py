from fieldpost.dice import Hand
from fieldpost.house_rules import Game, HouseRule, battle
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.state import Battle

RULE = HouseRule(
    "wolf-packs",
    "Wolf packs",
    GROUP,
    "Two or more German submarines that attack together have +1 in the first round.",
)


@RULE.at(battle.combat_bonuses)
def hunt_together(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    if hand != "attacker" or fight.round > 1:
        return {}
    units = units_of(game, fight, hand)
    pack = [unit.id for unit in units if unit.power == "Germany" and game.type_of(unit).submarine]
    return dict.fromkeys(pack, 1) if len(pack) > 1 else {}
