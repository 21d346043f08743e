from collections.abc import Iterator

from fieldpost.house_rules import PURCHASES, Game
from fieldpost.house_rules.refits import refit, to_refit, where_to_refit
from fieldpost.house_rules.technology.trees import technology
from fieldpost.referee.house.wording import Values
from fieldpost.referee.units import UnitType

CARRIER = UnitType(
    "iac",
    "improved carrier",
    "sea",
    18,
    attack=1,
    defence=2,
    move=2,
    hits=2,
    deck=3,
    for_sale=False,
    counts_as="ac",
)
UPGRADE_PRICE = 4

RULE = technology(
    "sea-improved-carriers",
    4,
    "Improved carriers",
    "The power may have `iac`: carriers that hold three aircraft and take two hits.",
    """
    One costs 18. Any number of its carriers may be upgraded for 4 each, wherever they are, and at
    once. A damaged one keeps its deck, and is whole again when the battle ends.
    """,
    upgrades={"iac": {"for_sale": True}},
    units=(CARRIER,),
)
RULE.nicknames = {"iac": ("improved ac", "improved aircraft carrier")}


@RULE.order(PURCHASES, "upgrade {count:N ac} in {space:space}", label="Upgrade carriers")
def upgrade(game: Game, count: int, space: str) -> None:
    RULE.require_held(game)
    game.require_capital("upgrade a carrier")
    carriers = to_refit(game, RULE, count, "ac", space)
    game.pay_for(count * UPGRADE_PRICE, f"upgrading {count} ac in {space}")
    refit(game, carriers, space, CARRIER.kind)


@upgrade.offered
def _carriers(game: Game) -> Iterator[Values]:
    if game.holds(game.mover, RULE.name):
        for space, most in where_to_refit(game, "ac").items():
            yield from ({"count": count, "space": space} for count in range(1, most + 1))
