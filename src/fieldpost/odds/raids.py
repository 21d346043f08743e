"""Exact odds of a bombing raid: the gun, one round against interceptors, then the bombs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from fieldpost.odds import limits
from fieldpost.odds.arrays import Chances
from fieldpost.odds.clash import Clash, Tactics, Troop, draw_up
from fieldpost.odds.field import troops_of
from fieldpost.odds.flak import after_flak, hit_chances
from fieldpost.odds.results import Survivors, columns_for, worth
from fieldpost.referee.battle.raids import bomb_load, could_intercept, most_harm
from fieldpost.referee.battle.sides import raiders_in
from fieldpost.referee.battle.volleys import FACES, Shooter
from fieldpost.referee.factories import most_damage
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import gun_value
from fieldpost.referee.skirmish import TERRITORY, Skirmish
from fieldpost.refusal import Refusal

Left = defaultdict[tuple[int, ...], float]
"""The chance of each number of units left in a side's troops."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RaidOdds:
    harm: list[float]
    """The chance that the raid costs its victim nothing, 1 IPC or point of damage, and so on."""
    attacker_loss: float
    defender_loss: float
    """In interceptors."""
    attacker_survivors: Survivors
    defender_survivors: Survivors

    @property
    def expected_harm(self) -> float:
        return sum(amount * chance for amount, chance in enumerate(self.harm))

    @property
    def swing(self) -> float:
        return self.expected_harm + self.defender_loss - self.attacker_loss


def check(skirmish: Skirmish) -> None:
    rules = skirmish.rules
    types = [rules.units[lot.kind] for lot in skirmish.attackers]
    if skirmish.sea or not any(traits.raids for traits in types):
        raise Refusal("raid", "A raid needs a bomber, and a factory on land.")
    for traits in types:
        if not traits.raids and not (traits.escort and rules.raids.escorts):
            escorts = "and their escorts " if rules.raids.escorts else ""
            raise Refusal(
                "raid", f"Under these rules only bombers {escorts}raid: no {traits.name}."
            )
    limits.check_size("raiders", sum(lot.count for lot in skirmish.attackers), limits.RAIDERS)
    fighters = (lot.count for lot in skirmish.defenders if rules.units[lot.kind].intercept)
    limits.check_size("interceptors", sum(fighters), limits.RAIDERS)


def mark_damage(game: Game, damage: int) -> None:
    if damage and game.rules.raids.effect != "damage":
        raise game.rules.lacks("factory damage")
    limits.check_number("The factory's damage", damage, 0, most_damage(game, TERRITORY))
    game.state.damage[TERRITORY] = int(damage)


def solve(game: Game, territory: str, tactics: Tactics) -> RaidOdds:
    """Every fighter that can intercept does."""
    enemies, low_luck = filter(game.is_enemy, game.rules.powers), game.rules.low_luck
    rising = [unit for power in enemies for unit in could_intercept(game, territory, power)]
    ours, theirs = (
        troops_of(game, territory, side) for side in (raiders_in(game, territory), rising)
    )
    raiders, interceptors = draw_up(game.rules, ours, theirs, tactics)
    clash = Clash(game.rules, False, raiders, interceptors, tactics, gun_value(game, territory))
    all_up = [troop.units for troop in interceptors]
    defence = _hits([troop.traits.intercept for troop in interceptors], all_up, low_luck=low_luck)
    through, back = Left(float), Left(float)
    for chance, left in after_flak(clash):
        _lose(through, left, defence * chance)
        escorts = _hits([troop.traits.escort for troop in raiders], left, low_luck=low_luck)
        _lose(back, all_up, escorts * chance)
    attacker_survivors, attacker_loss = _survivors(raiders, through)
    defender_survivors, defender_loss = _survivors(interceptors, back)
    return RaidOdds(
        harm=_harm(raiders, through, *most_harm(game, territory)),
        attacker_loss=attacker_loss,
        defender_loss=defender_loss,
        attacker_survivors=attacker_survivors,
        defender_survivors=defender_survivors,
    )


def _hits(values: Sequence[int], counts: Sequence[int], *, low_luck: bool) -> Chances:
    volleys = list(zip(values, counts, strict=True))
    if low_luck:
        volleys = [(1, sum(value * count for value, count in volleys))]
    chances = np.ones(1)
    for value, count in volleys:
        hits = hit_chances(Shooter("", value), count, low_luck=low_luck)
        chances = np.convolve(chances, np.bincount(list(hits), list(hits.values())))
    return chances


def _lose(outcomes: Left, units: Sequence[int], hits: Chances) -> None:
    left = list(units)
    for chance in hits.tolist():
        if chance:
            outcomes[tuple(left)] += chance
        if any(left):
            left[next(place for place, count in enumerate(left) if count)] -= 1


def _survivors(troops: list[Troop], outcomes: Left) -> tuple[Survivors, float]:
    names, columns = columns_for(troops)
    left, chances = np.array(list(outcomes), np.int64), np.array(list(outcomes.values()))
    counts = left @ np.eye(len(names), dtype=np.int64)[columns]
    kept = chances @ left @ [troop.traits.cost for troop in troops]
    return Survivors.merging(names, counts, chances), worth(troops) - float(kept)


def _harm(raiders: list[Troop], through: Left, each: int, in_all: int) -> list[float]:
    bombers = [place for place, troop in enumerate(raiders) if troop.traits.raids]
    traits = raiders[bombers[0]].traits
    throws = product(range(1, FACES + 1), repeat=traits.attack_dice)
    load = np.bincount([min(bomb_load(traits, faces), each) for faces in throws])
    load = load / load.sum()
    arriving = np.bincount(
        [sum(left[p] for p in bombers) for left in through], list(through.values())
    )
    harm = arriving[-1:]
    for chance in arriving[-2::-1]:  # Horner's rule: one more load for each more bomber.
        harm = np.convolve(harm, load)
        harm[0] += chance
    capped = np.bincount(np.minimum(np.arange(len(harm)), in_all), harm)
    return list(capped.tolist())
