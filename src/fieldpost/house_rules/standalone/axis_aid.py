from collections.abc import Iterator

from fieldpost.house_rules import Game, HouseRule, economy
from fieldpost.house_rules.neutrals import is_untouched
from fieldpost.house_rules.standalone import GROUP

RULE = HouseRule(
    "axis-aid",
    "Axis aid",
    GROUP,
    "Germany collects 1 more for each of Spain and Sweden, until it is attacked or won over.",
)


@RULE.at(economy.takings)
def aid(game: Game, power: str) -> Iterator[economy.Takings]:
    for name in ("Spain", "Sweden"):
        if power == "Germany" and is_untouched(game, name):
            yield economy.Takings(f"aid from {name}", 1)
