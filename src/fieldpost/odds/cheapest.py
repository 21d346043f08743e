"""The cheapest part of a force that still wins often enough.

Branch and bound, on the premise that on land one more unit never does harm: if the most that
could be bought for less than the best so far does not win, nothing within it does.
"""

from dataclasses import dataclass
from itertools import product

from msgspec.structs import replace

from fieldpost.odds import exact
from fieldpost.odds.clash import Clash, Tactics, strength
from fieldpost.odds.flak import after_flak
from fieldpost.odds.muster import clash_of
from fieldpost.odds.results import Odds
from fieldpost.referee.orders import Lot
from fieldpost.referee.skirmish import Skirmish
from fieldpost.referee.units import Army, in_order
from fieldpost.refusal import Refusal

SECONDS = 4
"""For one search. Time is estimated, not measured, so that every machine gives the same answer."""

Counts = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Force:
    units: Army
    cost: int
    odds: Odds
    proven: bool
    """False if the force was too large to search through: then this is the cheapest found."""


class _OutOfTime(Exception):
    pass


class _Search:
    def __init__(self, skirmish: Skirmish, tactics: Tactics, chance: float) -> None:
        self._skirmish, self._tactics, self._chance = skirmish, tactics, chance
        self._types = skirmish.rules.units_with(skirmish.technology.get(skirmish.attacker, ()))
        # The dearest first: the search starts with few of them, and soon has a good bound.
        self.lots = sorted(_merged(skirmish.attackers), key=lambda lot: -self._price(lot))
        self._prices = [self._price(lot) for lot in self.lots]
        self._known: dict[Counts, bool] = {}
        self.best = tuple(lot.count for lot in self.lots)
        self._spent = 0.0

    def _price(self, lot: Lot) -> int:
        return self._types[lot.kind].cost

    def cost(self, counts: Counts) -> int:
        return sum(count * price for count, price in zip(counts, self._prices, strict=False))

    def odds(self, counts: Counts) -> Odds:
        lots = (replace(lot, count=n) for lot, n in zip(self.lots, counts, strict=True) if n)
        clash = clash_of(replace(self._skirmish, attackers=tuple(lots)), self._tactics)
        self._spent += _seconds_for(clash)
        if not (solved := exact.solve([clash])):
            raise Refusal("odds", "The odds of this battle are sampled, too roughly for a search.")
        return solved[0]

    def wins(self, counts: Counts) -> bool:
        if any(counts) and counts not in self._known:
            if self._spent > SECONDS:
                raise _OutOfTime
            odds = self.odds(counts)
            chance = odds.takes if self._tactics.keep_land_unit else odds.attacker_wins
            self._known[counts] = chance >= self._chance
            if self._known[counts] and self.cost(counts) < self.cost(self.best):
                self.best = counts
        return self._known.get(counts, False)

    def shrink(self, least: Counts, most: Counts) -> None:
        """Bisect between a force that may fail and a larger one that wins."""
        while (middle := tuple((a + b) // 2 for a, b in zip(least, most, strict=True))) != least:
            least, most = (least, middle) if self.wins(middle) else (middle, most)
        self.wins(least)

    def explore(self, chosen: Counts) -> None:
        """Try all ways to complete a choice of the first few kinds."""
        spare = self.cost(self.best) - 1 - self.cost(chosen)
        rest = list(zip(self.lots, self._prices, strict=True))[len(chosen) :]
        most = tuple(min(lot.count, spare // price) for lot, price in rest)
        if spare < 0 or not self.wins(chosen + most):
            return
        if len(most) == 1:
            self.shrink((*chosen, 0), chosen + most)
            return
        for count in range(most[0] + 1):
            self.explore((*chosen, count))

    def exhaust(self) -> None:
        """At sea one more unit can do harm: it may be what lets the enemy's submarines hit."""
        for counts in product(*(range(lot.count + 1) for lot in self.lots)):
            self._spent += 1e-6
            if self._spent > SECONDS:
                raise _OutOfTime
            if self.cost(counts) < self.cost(self.best):
                self.wins(counts)


def _seconds_for(clash: Clash) -> float:
    size = strength(clash.attackers) + strength(clash.defenders)
    if clash.sea:
        return 3e-4 + 5e-12 * size**5
    return 1e-4 + len(list(after_flak(clash))) * (3e-5 + 1e-8 * size**2)


def find(skirmish: Skirmish, tactics: Tactics, chance: float) -> Force | None:
    search, proven = _Search(skirmish, tactics, chance), True
    if not search.wins(search.best):
        return None
    try:
        search.shrink((0,) * len(search.best), search.best)
        search.explore(())
        if skirmish.sea:
            search.exhaust()
    except _OutOfTime:
        proven = False
    units = dict.fromkeys((lot.kind for lot in search.lots), 0)
    for lot, count in zip(search.lots, search.best, strict=True):
        units[lot.kind] += count
    return Force(in_order(units), search.cost(search.best), search.odds(search.best), proven)


def _merged(lots: tuple[Lot, ...]) -> list[Lot]:
    counts: dict[Lot, int] = {}
    for lot in lots:
        one = replace(lot, count=1)
        counts[one] = counts.get(one, 0) + lot.count
    return [replace(one, count=count) for one, count in counts.items()]
