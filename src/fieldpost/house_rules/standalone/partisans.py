from collections.abc import Iterator
from functools import partial

from fieldpost.house_rules import Game, HouseRule, economy
from fieldpost.house_rules.places import territories_of
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.board import alphabetical

RULE = HouseRule(
    "partisans",
    "Partisans",
    GROUP,
    "Germany and Italy lose income in Soviet land that they leave without a garrison.",
    """
    When it collects, the power rolls a die for each such territory, alphabetically. It loses 1 on
    1 or 2, 2 on 3 or 4, and 3 on 5 or 6, but never more than the territory is worth. Any Axis land
    unit but a gun is a garrison.
    """,
)
MOST = 3


@RULE.at(economy.takings)
def raid(game: Game, power: str) -> Iterator[economy.Takings]:
    occupied = territories_of(game, power) if power in ("Germany", "Italy") else []
    for name in sorted(occupied, key=alphabetical):
        if game.board[name].original_owner == "USSR" and not _is_garrisoned(game, name, power):
            most = min(game.board[name].value, MOST)
            yield economy.Takings(
                f"partisans in {name}",
                settle=partial(_loss, name),
                estimate=f"-1 to -{most}" if most > 1 else str(-most),
            )


def _is_garrisoned(game: Game, territory: str, power: str) -> bool:
    types = (game.type_of(u) for u in game.units_in(territory) if not game.at_war(u.power, power))
    return any(traits.domain == "land" and traits.fights for traits in types)


def _loss(territory: str, game: Game, collected: int) -> int:
    (face,) = game.roll("attacker", 1)
    game.announce(f"Partisans in {territory} roll {face}.")
    return -min((face + 1) // 2, game.board[territory].value)
