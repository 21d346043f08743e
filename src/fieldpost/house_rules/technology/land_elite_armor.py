from collections.abc import Iterator

from fieldpost.house_rules import PURCHASES, Game, Memory, economy
from fieldpost.house_rules.refits import refit, to_refit, where_to_refit
from fieldpost.house_rules.technology.trees import technology
from fieldpost.referee.house.wording import Values
from fieldpost.referee.units import UnitType

ELITE = UnitType(
    "elite",
    "elite tank",
    "land",
    6,
    attack=4,
    defence=5,
    move=2,
    bulk=3,
    blitzes=True,
    for_sale=False,
    counts_as="arm",
)
UPGRADE_PRICE = 1

RULE = technology(
    "land-elite-armor",
    5,
    "Elite armor",
    "One `elite` a turn: a tank that attacks at 4 and defends at 5.",
    """
    It is either bought for 6, or made from a tank for 1. An upgrade needs no factory, and works at
    once, even aboard a transport. In all else an `elite` is a tank.
    """,
    upgrades={"elite": {"for_sale": True}},
    units=(ELITE,),
)
RULE.nicknames = {"elite": ("elite armor", "elite armour", "elite arm", "heavy tank")}
UPGRADED = Memory("land-elite-armor", int, 0, for_a_turn=True)


@RULE.at(economy.most_for_sale)
def one_a_turn(game: Game, kind: str) -> int | None:
    return 1 - UPGRADED.of(game) if kind == ELITE.kind else None


@RULE.order(PURCHASES, "upgrade {count:N arm} in {space:space}", label="Upgrade a tank")
def upgrade(game: Game, count: int, space: str) -> None:
    RULE.require_held(game)
    game.require_capital("upgrade a tank")
    if count + UPGRADED.of(game) + game.turn.bought.get(ELITE.kind, 0) > 1:
        raise RULE.refusal("A power gets one elite tank in a turn, bought or upgraded.")
    tanks = to_refit(game, RULE, count, "arm", space)
    game.pay_for(UPGRADE_PRICE, f"upgrading a tank in {space}")
    refit(game, tanks, space, ELITE.kind)
    UPGRADED.set(game, count)


@upgrade.offered
def _tanks(game: Game) -> Iterator[Values]:
    if game.holds(game.mover, RULE.name):
        yield from ({"count": 1, "space": space} for space in where_to_refit(game, "arm"))
