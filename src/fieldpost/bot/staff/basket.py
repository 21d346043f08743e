"""A turn's purchases as they are picked: what is on sale, and what cash and factories allow."""

from collections import Counter
from collections.abc import Callable

from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.phases.purchases import left_for_sale, unit_price
from fieldpost.referee.units import UnitType

MOST_OUTPUT = 30
"""What a factory without a limit is counted as."""


class Basket:
    def __init__(self, survey: Survey) -> None:
        self._game = game = survey.game
        self.army = Counter[str]()
        self.cash = game.state.cash[game.mover]
        self.outputs = {name: min(n, MOST_OUTPUT) for name, n in survey.outputs.items()}
        unplaced = sum(game.state.reserves.get(game.mover, {}).values())
        mustered = game.mover in game.rules.militias
        self._room = MOST_OUTPUT if mustered else sum(self.outputs.values()) - unplaced
        types = game.types_of(game.mover).values()
        self.goods = [traits for traits in types if left_for_sale(game, traits.kind) is None]

    def cheapest(self, wanted: Callable[[UnitType], object]) -> UnitType | None:
        return min(filter(wanted, self.goods), key=lambda traits: traits.cost, default=None)

    def contents(self) -> list[UnitType]:
        return list(map(self._game.movers_type, self.army.elements()))

    def add(self, traits: UnitType | None) -> bool:
        """False if it is not to be had, paid for or built."""
        if not traits or self._price(traits) > self.cash or (self._room <= 0 and traits.move):
            return False
        self._change(traits, 1)
        return True

    def remove(self, traits: UnitType) -> None:
        self._change(traits, -1)

    def swap(self, worse: UnitType, better: UnitType) -> UnitType:
        """Whichever of the two it then holds."""
        if self._price(better) - self._price(worse) > self.cash:
            return worse
        self._change(worse, -1)
        self._change(better, 1)
        return better

    def _price(self, traits: UnitType) -> int:
        return unit_price(self._game, traits.kind)

    def _change(self, traits: UnitType, count: int) -> None:
        self.army[traits.kind] += count
        self.cash -= count * self._price(traits)
        self._room -= count * bool(traits.move)
