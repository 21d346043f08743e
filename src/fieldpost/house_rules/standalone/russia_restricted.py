from fieldpost.dice import Hand
from fieldpost.house_rules import Game, HouseRule, battle
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.state import Battle

RULE = HouseRule(
    "russia-restricted",
    "Russia unprepared",
    GROUP,
    "In the game's first round, Soviet infantry defend at 1 in a battle's first round, and Soviet "
    "tanks at 2 in all of its rounds.",
    "It holds against any attacker. Classic's option of the same name is a different rule.",
)


def _soviet(game: Game, fight: Battle, kind: str) -> list[int]:
    defenders = units_of(game, fight, "defender") if game.state.round == 1 else []
    return [u.id for u in defenders if u.power == "USSR" and game.type_of(u).is_a(kind)]


def _surprised(game: Game, fight: Battle) -> list[int]:
    return _soviet(game, fight, "inf") if fight.round == 1 else []


@RULE.at(battle.combat_values)
@touches(lambda game, fight: bool(_surprised(game, fight)))
def infantry(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    return dict.fromkeys(_surprised(game, fight), 1) if hand == "defender" else {}


@RULE.at(battle.combat_values)
@touches(lambda game, fight: bool(_soviet(game, fight, "arm")), "steady")
def tanks(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    return dict.fromkeys(_soviet(game, fight, "arm"), 2) if hand == "defender" else {}
