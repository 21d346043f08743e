"""Where an order fits several sets of units, finding those that keep the later orders legal."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from fieldpost.referee.game import Game
from fieldpost.referee.movement.picks import crowd
from fieldpost.referee.orders import Bombard, Move, Place, Retreat
from fieldpost.referee.play import ways_to_read
from fieldpost.refusal import Refusal

MOST_WAYS = 40
"""Readings of one order that are tried."""
CROWD = 30
"""Among so many units, an order begins to cost more of the search's patience."""

Item = TypeVar("Item")
Progress = TypeVar("Progress")


@dataclass
class Attempt(Generic[Progress, Item]):
    picks: dict[int, int]
    """For some of the items, which reading was taken in place of the first."""
    trail: list[Progress]
    """Before the first item, and after each that went through."""
    exact: list[Item | Move]
    """Those items, made exact where another reading than the first was taken."""
    refusal: Refusal | None = None
    culprit: int = 0
    """The item that the refusal blames."""

    @property
    def reach(self) -> tuple[int, int]:
        return len(self.trail), self.culprit


class Search(Generic[Progress, Item]):
    """Tries the likeliest readings first, then changes one of them, then two, and so on.

    Whenever a change gets further it is kept, and the search starts afresh from there. It gives up
    after `patience` steps, with the attempt that got furthest.
    """

    def __init__(
        self,
        items: Sequence[Item],
        advance: Callable[[Progress, Item | Move], Progress],
        game_of: Callable[[Progress], Game],
        patience: int,
    ) -> None:
        self._items, self._advance, self._game_of = items, advance, game_of
        self._patience = patience

    def run(self, start: Progress) -> Attempt[Progress, Item]:
        best = self._attempt({}, [start], [])
        queue = deque([(best, 0)])
        while best.refusal and queue and self._patience > 0:
            base, lowest = queue.popleft()
            for index, attempt in self._changes(base, lowest):
                if attempt.reach > best.reach:
                    best, queue = attempt, deque([(attempt, 0)])
                    break
                queue.append((attempt, index + 1))
        if best.refusal and self._patience <= 0:
            best.refusal.message += (
                " If an earlier order meant other units, say which, as in `1 trn (1 inf, 1 arm)`:"
                " there were too many readings to try them all."
            )
        return best

    def _changes(
        self, base: Attempt[Progress, Item], lowest: int
    ) -> Iterator[tuple[int, Attempt[Progress, Item]]]:
        game = self._game_of(base.trail[0])
        concerned = _concerns(game, self._items[base.culprit])
        for index in reversed(range(lowest, len(base.exact))):
            item = self._items[index]
            if not isinstance(item, Move) or not concerned & _concerns(game, item):
                continue
            for pick in range(len(self._ways(base.trail[index], item, MOST_WAYS))):
                if self._patience <= 0:
                    return
                if pick != base.picks.get(index, 0):
                    picks = {**base.picks, index: pick}
                    yield index, self._attempt(picks, base.trail[: index + 1], base.exact[:index])

    def _attempt(
        self, picks: dict[int, int], trail: list[Progress], exact: list[Item | Move]
    ) -> Attempt[Progress, Item]:
        for index in range(len(exact), len(self._items)):
            item = self._items[index]
            if picks:
                busy = crowd(self._game_of(trail[-1]), item) if isinstance(item, Move) else 0
                self._patience -= 1 + (busy // CROWD) ** 2
            try:
                pick = picks.get(index)
                reading = self._ways(trail[-1], item, pick + 1)[-1] if pick else item
                trail.append(self._advance(trail[-1], reading))
            except Refusal as refusal:
                steps = [self._game_of(progress).state.step for progress in trail[1:]]
                blamed = (n for n, step in enumerate(steps) if step >= (refusal.step or step + 1))
                return Attempt(picks, trail, exact, refusal, next(blamed, index))
            exact.append(reading)
        return Attempt(picks, trail, exact)

    def _ways(self, progress: Progress, item: Item, most: int) -> list[Item | Move]:
        if not isinstance(item, Move):
            return [item]
        return list(islice(ways_to_read(self._game_of(progress), item), most))


def _concerns(game: Game, item: object) -> set[str]:
    """The arms of service that an order has to do with. Only those can help each other."""
    if isinstance(item, Retreat | Bombard):
        return {"air", "land", "sea"}
    arms = set()
    for lot in item.units if isinstance(item, Move | Place) else ():
        traits = game.rules.units[lot.kind]
        arms |= {traits.domain} | ({"air"} if traits.deck else set())
        arms |= {"land"} if traits.hold else set()
    return arms
