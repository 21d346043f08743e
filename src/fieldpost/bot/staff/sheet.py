"""A phase's orders as they are thought up. Each is tried on the referee before it is kept."""

from collections.abc import Iterable, Sequence

from fieldpost.referee.game import Game
from fieldpost.referee.orders import EndPhase, Lot, Move, Order, Pin, lots_in
from fieldpost.referee.play import apply, closing_faults
from fieldpost.referee.units import Unit, army_of
from fieldpost.refusal import Refusal


class Sheet:
    def __init__(self, game: Game) -> None:
        self.game = self.start = game
        self._groups: list[tuple[Sequence[Order], int]] = []
        """Orders that stand or fall together, and the step of the last."""

    def give(self, *orders: Order) -> bool:
        """All of them, or none."""
        game = self.game
        try:
            for order in orders:
                game = apply(game, order)
        except Refusal:
            return False
        self.game = game
        self._groups.append((orders, game.state.step))
        return True

    def finished(self) -> list[Order]:
        """With the end of the phase, and without any orders that would stand in its way."""
        while self._groups and (faults := closing_faults(self.game)):
            step = faults[0].step or self.game.state.step
            blamed = next((one for one in self._groups if one[1] >= step), self._groups[-1])
            kept = [one[0] for one in self._groups if one is not blamed]
            self.game, self._groups = self.start, []
            for orders in kept:
                self.give(*orders)
        return [*(order for orders, _ in self._groups for order in orders), EndPhase()]


def move(game: Game, units: Sequence[Unit], route: Sequence[str]) -> Move:
    """The units are named by number only where the referee might take others for them."""
    ids, kinds = {unit.id for unit in units}, {unit.kind for unit in units}
    others = [u for u in game.own_in(route[0]) if u.kind in kinds and u.id not in ids]
    unlike = any(u.id in game.turn.journeys or game.type_of(u).deck for u in (*others, *units))
    using = tuple(Pin(unit.id) for unit in units) if others and unlike else ()
    return Move(lots_of(units), route[0], route[-1], tuple(route[1:-1]), using=using)


def lots_of(units: Iterable[Unit]) -> tuple[Lot, ...]:
    return lots_in(army_of(units))
