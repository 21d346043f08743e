from collections.abc import Iterator

from fieldpost.house_rules import PLACING, PURCHASES, Game, HouseRule, Memory, page
from fieldpost.house_rules.china import GROUP
from fieldpost.house_rules.places import territories_of
from fieldpost.house_rules.reinforcements import bring_in
from fieldpost.referee.house.wording import Values
from fieldpost.referee.orders import Lot, Purchase
from fieldpost.referee.phases.purchases import purchase, unit_price

RULE = HouseRule(
    "flying-tigers",
    "Flying Tigers",
    GROUP,
    "Whenever China has no fighter, the USA may buy it one, which appears in China.",
    """
    The USA pays its own price, and places the fighter in the same turn in any territory that China
    controls, with no factory. One that it does not place waits like any other unit in reserve.
    """,
)
WAITING = Memory("flying-tigers", bool, False)
FIGHTER = Lot(1, "ftr")


@RULE.order(PURCHASES, "{units:units} for China[, {more:units}]", label="Replace China's fighter")
def buy(game: Game, units: tuple[Lot, ...], more: tuple[Lot, ...] = ()) -> None:
    """It may stand in a list with the USA's own purchases."""
    own = (*units[:-1], *more)
    if game.mover != "USA" or units[-1] != FIGHTER or any(x != Lot(x.count, x.kind) for x in own):
        raise RULE.refusal("Only the USA buys for China, and only `1 ftr for China`.")
    game.require_capital("buy")
    if _china_has_a_fighter(game):
        raise RULE.refusal("China has a fighter, and gets another only when it has none.")
    game.pay_for(unit_price(game, "ftr"), "a fighter for China")
    WAITING.set(game, True)
    if own:
        purchase(game, Purchase(own))


@RULE.order(PLACING, "China {count:N ftr} in {space:space}", label="Place China's fighter")
def place(game: Game, count: int, space: str) -> None:
    if game.mover != "USA" or count > WAITING.of(game):
        raise RULE.refusal(
            "The USA places the one fighter that it has bought with `1 ftr for China`."
        )
    game.require_capital("place units")
    if space not in territories_of(game, "China"):
        raise RULE.refusal(f"The fighter goes into a territory of China's, which {space} is not.")
    WAITING.set(game, False)
    bring_in(game, "China", {"ftr": 1}, space)


@buy.offered
def _one_fighter(game: Game) -> Iterator[Values]:
    yield {"units": (FIGHTER,)}


@place.offered
def _airfields(game: Game) -> Iterator[Values]:
    if WAITING.of(game):
        yield from ({"count": 1, "space": name} for name in territories_of(game, "China"))


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    if WAITING.of(game):
        yield "The USA has a fighter to place in China."


def _china_has_a_fighter(game: Game) -> bool:
    units = (unit for units in game.state.units.values() for unit in units)
    flying = any(unit.power == "China" and unit.kind == "ftr" for unit in units)
    return flying or WAITING.of(game) or "ftr" in game.state.reserves.get("China", {})
