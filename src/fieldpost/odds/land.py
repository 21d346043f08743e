"""Exact odds on land."""

from collections.abc import Iterator, Sequence

import numpy as np

from fieldpost.odds.arrays import Chances, Fire
from fieldpost.odds.clash import Clash
from fieldpost.odds.flak import after_flak, exposed
from fieldpost.odds.kernels import land, lines
from fieldpost.odds.records import records_of, records_of_volley
from fieldpost.odds.results import Odds, Survivors, columns_for, worth
from fieldpost.referee.battle.volleys import Shooter

NEGLIGIBLE = 1e-14


class _Garrison:
    """The defenders, as the waves so far have left them."""

    def __init__(self, clash: Clash) -> None:
        self.names, columns = columns_for(clash.defenders)
        self.records = records_of(clash.defenders, columns, "defender")
        self.units = np.array([troop.units for troop in clash.defenders], np.int64)
        self.fire = lines.fire_of(self.records, self.units, clash.rules.low_luck)
        self.dice = lines.dice_of(self.records, self.fire)
        self.losses = np.zeros(len(self.dice))
        """The chance that it has lost so many units, and the territory is not yet taken."""
        self.losses[0] = 1.0


def solve(waves: Sequence[Clash]) -> Iterator[Odds]:
    """How things stand after each wave against the same defenders."""
    garrison = _Garrison(waves[0])
    held, taken, rounds, attacker_loss = float(bool(waves[0].defenders)), 0.0, 0.0, 0.0
    for clash in waves:
        names, columns = columns_for(clash.attackers)
        records = records_of(clash.attackers, columns, "attacker")
        start, opening = _bombarded(clash, garrison.losses)
        rounds += 1 - taken if _draws_fire(clash) else held
        outcomes, garrison.losses = np.zeros(5), np.zeros(len(start))
        tables = []
        for chance, left in after_flak(clash):
            units = np.array(left, np.int64)
            attack = lines.fire_of(records, units, clash.rules.low_luck)
            on_foot = _on_foot(clash, left)
            grid, later = _fight(clash, garrison, start * chance, opening, attack, on_foot)
            ends = land.tally(grid, on_foot, outcomes, garrison.losses)
            tables.append(lines.survivors_of(records, units, len(names), ends))
            rounds += later
        if taken:  # Then this wave was not needed.
            whole = records["units"].copy()
            tables.append(lines.survivors_of(records, whole, len(names), np.array([taken])))
        nobody, defender, attacker, both, takes = outcomes.tolist()
        garrison.losses[-1] += taken
        counts, chances, defence = lines.survivors_of(
            garrison.records, garrison.units, len(garrison.names), garrison.losses
        )
        attacker_loss += worth(clash.attackers) - sum(table[2] for table in tables)
        yield Odds(
            attacker_wins=attacker + taken,
            defender_wins=defender,
            both_destroyed=nobody,
            undecided=both,
            takes=takes + taken,
            expected_rounds=rounds,
            attacker_loss=attacker_loss,
            defender_loss=worth(clash.defenders) - defence,
            attacker_survivors=Survivors.from_tables(names, [table[:2] for table in tables]),
            defender_survivors=Survivors(garrison.names, counts, chances),
        )
        held, taken = defender + both, taken + takes
        garrison.losses[-1] = max(nobody + attacker - takes, 0.0)


def _draws_fire(clash: Clash) -> bool:
    return bool(clash.gun and exposed(clash.attackers))


def _bombarded(clash: Clash, losses: Chances) -> tuple[Chances, Chances | None]:
    """The defenders' losses as they open fire, and the hits that they fire back in spite of."""
    if not clash.bombardment:
        return losses, None
    sudden, answered = (
        _shelling(clash, [shell for shell in clash.bombardment if shell.sudden == wanted])
        for wanted in (True, False)
    )
    if sudden is None:
        return losses, answered
    spread = np.convolve(losses, sudden)
    spread[len(losses) - 1] = spread[len(losses) - 1 :].sum()
    return spread[: len(losses)], answered


def _shelling(clash: Clash, shells: Sequence[Shooter]) -> Chances | None:
    if not shells:
        return None
    ships = records_of_volley(shells)
    hits: Chances = lines.fire_of(ships, ships["units"].copy(), clash.rules.low_luck)[0][0]
    return hits


def _on_foot(clash: Clash, left: list[int]) -> int:
    """How many losses it takes to leave no land unit."""
    behind = 0
    for troop, units in zip(reversed(clash.attackers), reversed(left), strict=True):
        if units and troop.traits.domain == "land":
            break
        behind += units
    return sum(left) - behind


def _fight(
    clash: Clash,
    garrison: _Garrison,
    start: Chances,
    bombardment: Chances | None,
    attack: Fire,
    on_foot: int,
) -> tuple[Chances, float]:
    """The finished grid, and the rounds fought after the first."""
    tactics, size, opening = clash.tactics, len(attack[0]) - 1, attack[0][0]
    if bombardment is not None:
        opening = np.convolve(opening, bombardment)
    grid = land.first_round(start, opening, garrison.fire, size)
    stop = max(min(size - tactics.retreat_at, on_foot if tactics.retreat_aircraft else size), 0)

    def sweep(into: Chances) -> float:
        if clash.rules.low_luck:
            return land.spread(grid, into, attack, garrison.fire, stop, into is grid)
        return land.gather(grid, into, attack, garrison.fire, stop, into is grid, garrison.dice)

    if tactics.rounds is None:
        return grid, sweep(grid)
    rounds = 0.0
    for _ in range(tactics.rounds - 1):
        following = np.zeros_like(grid)
        rounds += (fought := sweep(following))
        grid += following
        if fought < NEGLIGIBLE:
            break
    return grid, rounds
