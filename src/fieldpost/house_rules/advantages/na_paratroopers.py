from fieldpost.dice import Hand
from fieldpost.house_rules import Game, battle
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.state import Battle

RULE = advantage(
    "na-paratroopers",
    1,
    "Paratroopers",
    "A bomber carries one infantry, to drop on any hostile territory in range, or as a passenger.",
    """
    The order reads `1 bmb (1 inf) from A to B`. Both belong to one power, began the turn in A and
    have not moved. A paratrooper attacks at 2, gets no support from artillery and never retreats.
    Its bomber fights there and cannot raid, and a gun that hits the bomber kills both. In
    non-combat the flight ends in a territory where the bomber can land. For its holder this takes
    the place of the technology `paratroopers`.
    """,
    upgrades={"bmb": {"drops": "inf", "airlifts": True}},
)


@RULE.at(battle.stand_fast)
def paratroopers(game: Game, fight: Battle) -> list[int]:
    dropped = (unit for unit in units_of(game, fight, "attacker") if game.journey(unit).dropped_by)
    return [unit.id for unit in dropped if game.holds(unit.power, RULE.name)]


@RULE.at(battle.combat_values)
@touches(lambda game, fight: bool(paratroopers(game, fight)), "steady")
def attack_at_two(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    return dict.fromkeys(paratroopers(game, fight), 2) if hand == "attacker" else {}
