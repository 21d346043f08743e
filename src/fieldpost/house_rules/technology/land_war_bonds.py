from collections.abc import Iterator

from fieldpost.house_rules import Game, economy
from fieldpost.house_rules.technology.trees import technology
from fieldpost.referee.editions.anniversary import WAR_BONDS

RULE = technology("land-war-bonds", 2, "War bonds", "One die of IPCs comes with each income.")


@RULE.at(economy.takings)
def sell_bonds(game: Game, power: str) -> Iterator[economy.Takings]:
    if game.holds(power, RULE.name):
        yield WAR_BONDS
