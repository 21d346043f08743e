from fieldpost.dice import Hand
from fieldpost.house_rules import Game, battle
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.skirmish import is_staged
from fieldpost.referee.state import Battle

ISLANDS = (
    "Borneo",
    "Caroline Islands",
    "East Indies",
    "Formosa",
    "French Madagascar",
    "Greenland",
    "Hawaiian Islands",
    "Iceland",
    "Iwo Jima",
    "Japan",
    "Midway",
    "New Guinea",
    "New Zealand",
    "Okinawa",
    "Philippine Islands",
    "Solomon Islands",
    "United Kingdom",
    "Wake Island",
    "West Indies",
)
RULE = advantage(
    "na-dug-in",
    4,
    "Dug in",
    "Infantry defend at 3 on islands that were first their own power's.",
    f"The islands are {', '.join(ISLANDS)}. Australia is not one.",
)


def _dug_in(game: Game, fight: Battle) -> list[int]:
    def at_home(power: str) -> bool:
        island = fight.space in ISLANDS and game.original_owner(fight.space) == power
        return island or is_staged(game)

    infantry = (unit for unit in units_of(game, fight, "defender") if unit.kind == "inf")
    return [u.id for u in infantry if game.holds(u.power, RULE.name) and at_home(u.power)]


@RULE.at(battle.combat_values)
@touches(lambda game, fight: bool(_dug_in(game, fight)), "steady")
def hold_the_island(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    return dict.fromkeys(_dug_in(game, fight), 3) if hand == "defender" else {}
