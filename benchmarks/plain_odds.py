"""Battle odds the plain way: each state in turn, spread over all that one round can make of it.

The benchmark's baseline, and a second opinion for the tests. It takes the referee's unit values
and shares nothing else with `fieldpost.odds`. A battle is a line of `odds_battles.jsonl`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from fieldpost.referee.editions import rules_for

NEGLIGIBLE = 1e-17
FREE_HIT = "free hit"
"""A battleship's first hit, which stands in the line like a ship that does not fire."""

Force = tuple[str, ...]
"""Units, first lost first."""
Dice = tuple[int, ...]


class Outcomes(NamedTuple):
    attacker_wins: float
    defender_wins: float
    both_destroyed: float


class Step(NamedTuple):
    """Cells of the grid that a round leads to, and their chances."""

    cells: Any
    chances: np.ndarray
    stays: float
    """The chance, among those, that nothing changes."""


Round = Callable[[int, int], list[Step]]


def plain_odds(battle: Mapping[str, Any]) -> Outcomes:
    return (Sea if battle["sea"] else Land)(battle).solve()


def settle(grid: np.ndarray, fight: Round, rounds: int | None) -> np.ndarray:
    """Rows are what the attacker has left, columns the defender; the last of each is nothing."""
    if rounds is None:
        for a, d in np.ndindex(grid[:-1, :-1].shape):
            if (mass := grid[a, d]) > NEGLIGIBLE:
                steps = fight(a, d)
                if (moves := 1 - sum(step.stays for step in steps)) > 1e-9:
                    for step in steps:
                        grid[step.cells] += step.chances * (mass / moves)
                    grid[a, d] = 0
        return grid
    for _ in range(rounds):
        before, grid = grid, grid.copy()
        grid[:-1, :-1] = 0
        for a, d in np.argwhere(before[:-1, :-1] > NEGLIGIBLE).tolist():
            for step in fight(a, d):
                grid[step.cells] += step.chances * before[a, d]
    return grid


def outcomes(grid: np.ndarray) -> np.ndarray:
    return np.array([grid[:-1, -1].sum(), grid[-1, :-1].sum(), grid[-1, -1]])


def at_most(hits: np.ndarray, units: int) -> np.ndarray:
    return hits if len(hits) <= units + 1 else np.append(hits[:units], hits[units:].sum())


class Battle:
    def __init__(self, battle: Mapping[str, Any]) -> None:
        self.battle, self.edition, self.rounds = battle, battle["edition"], battle.get("rounds")
        self.units = rules_for(self.edition.replace("aa50", "aa50-1941")).units
        self.attackers, self.defenders = self.force("attacker"), self.force("defender")
        self.hits = cache(self._hits)

    def listed(self, field: str) -> list[str]:
        lots = (lot.split() for lot in self.battle.get(field, "").split(",") if lot)
        return [kind for count, kind in lots for _ in range(int(count))]

    def force(self, side: str) -> Force:
        order = self.battle[f"{side}_losses"].replace(",", " ").split()
        units = sorted((kind for kind in self.listed(side) if kind != "aa"), key=order.index)
        units.sort(key=lambda kind: self.edition == "aa50" and kind == "trn")
        return (FREE_HIT,) * sum(self.units[kind].hits - 1 for kind in units) + tuple(units)

    def flies(self, kind: str) -> bool:
        return kind in ("ftr", "bmb")

    def dice(self, force: Force, value: str) -> Dice:
        dice = [getattr(self.units[kind], value) for kind in force if kind != FREE_HIT]
        for _ in range(min(force.count("inf"), force.count("art")) * (value == "attack")):
            dice.remove(self.units["inf"].attack)
            dice.append(self.units["inf"].attack + 1)
        return tuple(dice)

    def _hits(self, dice: Dice) -> np.ndarray:
        """The chance that a volley scores no hit, one hit, and so on."""
        if self.battle["dice"] == "low-luck":
            dice = (6,) * (sum(dice) // 6) + (sum(dice) % 6,)
        chances = np.ones(1)
        for value in filter(None, dice):
            chances = np.convolve(chances, [1 - value / 6, value / 6])
        return chances


class Land(Battle):
    def solve(self) -> Outcomes:
        total = sum(chance * self.fight(force) for force, chance in self.past_the_gun())
        return Outcomes(*map(float, np.array(total)))

    def past_the_gun(self) -> Iterator[tuple[Force, float]]:
        aircraft = tuple(filter(self.flies, self.attackers)) * ("aa" in self.listed("defender"))
        targets = [aircraft]
        if self.edition in ("revised", "aa50"):
            targets = [(kind,) * aircraft.count(kind) for kind in ("ftr", "bmb")]
        volleys = (self.hits((self.units["aa"].gun,) * len(group)) for group in targets)
        for scores in product(*map(enumerate, volleys)):
            force, chance = list(self.attackers), 1.0
            for group, (hits, of_those) in zip(targets, scores, strict=True):
                chance *= of_those
                for kind in group[:hits]:
                    force.remove(kind)
            if chance > NEGLIGIBLE:
                yield tuple(force), chance

    def fight(self, attackers: Force) -> np.ndarray:
        defenders, rounds = self.defenders, self.rounds
        attack = [self.hits(self.dice(attackers[a:], "attack")) for a in range(len(attackers))]
        defence = [self.hits(self.dice(defenders[d:], "defence")) for d in range(len(defenders))]

        def one_round(a: int, d: int, shells: np.ndarray | None = None) -> list[Step]:
            scored = attack[a] if shells is None else np.convolve(attack[a], shells)
            rows = at_most(defence[d], len(attackers) - a)
            columns = at_most(scored, len(defenders) - d)
            cells = np.s_[a : a + len(rows), d : d + len(columns)]
            return [Step(cells, np.outer(rows, columns), rows[0] * columns[0])]

        grid = np.zeros((len(attackers) + 1, len(defenders) + 1))
        ships = sorted((self.units[kind].bombard for kind in self.listed("bombard")), reverse=True)
        if self.edition == "aa50":
            ships = ships[: sum(not self.flies(kind) for kind in attackers)]
        shells = at_most(self.hits(tuple(ships)), len(defenders))
        if ships and defenders and self.edition != "revised":
            for step in one_round(0, 0, shells):
                grid[step.cells] = step.chances
            rounds = rounds and rounds - 1
        else:
            grid[0, : len(shells)] = shells
        return outcomes(settle(grid, one_round, rounds))


class Sea(Battle):
    def __init__(self, battle: Mapping[str, Any]) -> None:
        super().__init__(battle)
        self.rows, self.columns = self.remnants(self.attackers), self.remnants(self.defenders)
        self.under_fire = cache(self._under_fire)

    def solve(self) -> Outcomes:
        grid = np.zeros((len(self.rows), len(self.columns)))
        self.fleets = list(self.rows), list(self.columns)
        grid[0, 0] = 1
        self.sink_transports(grid)
        grid = settle(grid, self.one_round, self.rounds)
        self.sink_transports(grid)
        return Outcomes(*map(float, outcomes(grid)))

    def lose(self, fleet: Force, by_subs: int, by_aircraft: int, by_others: int) -> Force:
        """Hits that only some units can take are assigned first."""
        left = list(fleet)
        for kind in [kind for kind in left if not self.flies(kind)][:by_subs]:
            left.remove(kind)
        for kind in [kind for kind in left if kind != "sub"][:by_aircraft]:
            left.remove(kind)
        return tuple(left[by_others:])

    def remnants(self, fleet: Force) -> dict[Force, int]:
        """All that a fleet can be reduced to, numbered from the largest."""
        found, level = [fleet], [fleet]
        while level:
            hit = (self.lose(f, *hits) for f in level for hits in np.eye(3, dtype=int).tolist())
            level = sorted({f for f in hit if len(f) < len(level[0])})
            found += level
        return {fleet: number for number, fleet in enumerate(found)}

    def volleys(self, fleet: Force, enemy: Force, value: str, escorted: bool) -> list[Dice]:
        """Submarines; aircraft, if there are submarines that they cannot hit; all others."""
        blind = self.edition in ("europe", "aa50") and not escorted and "sub" in enemy
        groups: list[list[str]] = [[], [], []]
        for kind in fleet:
            groups[0 if kind == "sub" else 1 if blind and self.flies(kind) else 2].append(kind)
        return [self.dice(tuple(group), value) for group in groups]

    def _under_fire(self, fleet: Force, *volleys: Dice) -> dict[Force, float]:
        left: dict[Force, float] = defaultdict(float)
        for (s, ps), (a, pa), (o, po) in product(*(enumerate(self.hits(v)) for v in volleys)):
            if ps * pa * po:
                left[self.lose(fleet, s, a, o)] += ps * pa * po
        return left

    def one_round(self, a: int, d: int) -> list[Step]:
        attackers, defenders = self.fleets[0][a], self.fleets[1][d]
        hunting, screened = "des" in attackers, "des" in defenders
        attack_first = not screened
        defence_first = not hunting and self.edition in ("revised", "aa50")
        torpedoes = self.volleys(attackers, defenders, "attack", hunting)[0]
        answer = self.volleys(defenders, attackers, "defence", screened)[0]
        steps = []
        for (ours, p), (theirs, q) in product(
            self.under_fire(attackers, answer * defence_first, (), ()).items(),
            self.under_fire(defenders, torpedoes * attack_first, (), ()).items(),
        ):
            attack = self.volleys(ours, theirs, "attack", hunting)
            defence = self.volleys(theirs, ours, "defence", screened)
            if self.edition == "revised":
                # All submarines fire at once, so even one that is sunk has had its shot.
                attack[0], defence[0] = torpedoes, answer
            attack[0] *= not attack_first
            defence[0] *= not defence_first
            rows, columns = self.under_fire(ours, *defence), self.under_fire(theirs, *attack)
            cells = np.ix_([self.rows[f] for f in rows], [self.columns[f] for f in columns])
            chances = p * q * np.outer([*rows.values()], [*columns.values()])
            stays = p * q * rows.get(attackers, 0) * columns.get(defenders, 0)
            steps.append(Step(cells, chances, stays))
        return steps

    def sink_transports(self, grid: np.ndarray) -> None:
        """In AA50, those that stand alone against an attacker."""
        for fleet, column in self.columns.items():
            if self.edition == "aa50" and set(fleet) == {"trn"}:
                grid[:-1, -1] += grid[:-1, column]
                grid[:-1, column] = 0
