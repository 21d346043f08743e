from fieldpost.dice import HANDS, Hand
from fieldpost.house_rules import Game, HouseRule, battle
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.state import Battle
from fieldpost.referee.units import Unit

RULE = HouseRule(
    "dogfights",
    "Dogfights",
    GROUP,
    "While both sides of a land battle have aircraft, these fight each other at values of their "
    "own.",
    """
    In attack and in defence a fighter hits at 3, a fighter-bomber at 2 and a bomber at 1. A jet
    hits at 4, as does an attacking veteran, and a heavy bomber at 2 with one die. These values
    replace all others. The hits fall on aircraft, and those left over on land units. Land units
    fire and hit as usual. From the round in which a side has no aircraft, the usual values return.
    """,
)


def _aircraft(game: Game, fight: Battle, hand: Hand) -> list[Unit]:
    return [unit for unit in units_of(game, fight, hand) if game.type_of(unit).domain == "air"]


def _in_the_air(game: Game, fight: Battle) -> bool:
    on_land = fight.kind == "battle" and not game.board[fight.space].sea
    return on_land and all(_aircraft(game, fight, hand) for hand in HANDS)


RULE.at(battle.air_duels)(touches(_in_the_air)(_in_the_air))


@RULE.at(battle.combat_values)
@touches(_in_the_air)
def duel(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    aircraft = _aircraft(game, fight, hand) if _in_the_air(game, fight) else []
    return {unit.id: _value(game, unit, hand) for unit in aircraft}


def _value(game: Game, unit: Unit, hand: Hand) -> int:
    def has(advance: str) -> bool:
        return game.holds(unit.power, advance) or game.holds(unit.power, f"air-{advance}")

    traits = game.type_of(unit)
    if traits.is_a("ftr"):
        return 4 if has("jet-fighters") or (unit.kind, hand) == ("vet", "attacker") else 3
    return 1 if traits.is_a("bmb") and not has("heavy-bombers") else 2
