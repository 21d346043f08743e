"""Units that appear at once and need no factory, as a fund or an emergency brings them."""

from collections.abc import Iterable, Mapping, Sequence

from fieldpost.referee.events import Placed
from fieldpost.referee.game import Game
from fieldpost.referee.house.lines import Shelf
from fieldpost.referee.units import UnitType


def on_sale(game: Game) -> list[UnitType]:
    """At their list prices. No building is among them."""
    return [traits for traits in game.rules.units.values() if traits.for_sale and traits.move]


def shelf_of(
    goods: Iterable[UnitType], budget: int, spaces: Sequence[str] = (), power: str | None = None
) -> tuple[Shelf, ...]:
    """Empty if nothing can be afforded."""
    prices = {traits.kind: traits.cost for traits in goods if traits.cost <= budget}
    most = {kind: budget // price for kind, price in prices.items()}
    return (Shelf(most, prices, power, tuple(spaces)),) if prices else ()


def bring_in(game: Game, power: str, army: Mapping[str, int], space: str) -> None:
    game.require_room_for(army)
    for kind, count in army.items():
        if refusal := game.cannot_stay(power, kind, space):
            raise refusal
        for _ in range(count):
            game.create(space, power, kind)
    game.tell(Placed(power, dict(army), space))
