"""Odds of a bombing raid: the gun and one round against interceptors, then the bombs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from operator import add

import numpy as np
from msgspec.structs import replace

from fieldpost.odds import limits
from fieldpost.odds.arrays import Chances
from fieldpost.odds.clash import Clash, Tactics, Troop, draw_up
from fieldpost.odds.field import troops_of
from fieldpost.odds.flak import after_flak, hit_chances
from fieldpost.odds.raid_sampling import fly
from fieldpost.odds.results import Survivors, columns_for, margin_of, worth
from fieldpost.referee.battle.raids import (
    GUN_LAST,
    RAID_STEPS,
    bomb_load,
    could_intercept,
    most_harm,
    shelter_of,
)
from fieldpost.referee.battle.sides import raiders_in
from fieldpost.referee.battle.volleys import FACES, Shooter
from fieldpost.referee.factories import most_damage
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import gun_value
from fieldpost.referee.skirmish import TERRITORY, Skirmish
from fieldpost.referee.units import UnitType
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
    expected_plunder: float = 0.0
    """The cash that the victim can expect to lose beside damage."""
    samples: int = 0
    """If the solver does not know these rules, how many raids were flown to get the figures."""

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def margin(self) -> float:
        return margin_of(self.samples)

    @property
    def expected_harm(self) -> float:
        return sum(amount * chance for amount, chance in enumerate(self.harm))

    @property
    def swing(self) -> float:
        return self.expected_harm + self.expected_plunder + self.defender_loss - self.attacker_loss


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
    enemies = filter(game.is_enemy, game.rules.powers)
    rising = [unit for power in enemies for unit in could_intercept(game, territory, power)]
    ours, theirs = (
        troops_of(game, territory, side) for side in (raiders_in(game, territory), rising)
    )
    raiders, interceptors = draw_up(game.rules, ours, theirs, tactics)
    clash = Clash(game.rules, False, raiders, interceptors, tactics, gun_value(game, territory))
    steps = list((game.rules.raid_steps or RAID_STEPS).values())
    gun_last = steps == list(GUN_LAST.values())
    if not (gun_last or steps == list(RAID_STEPS.values())) or not _are_alike(game, territory):
        return _sampled(game, territory, clash)
    through, back = (_gun_last if gun_last else _gun_first)(clash)
    attacker_survivors, attacker_loss = _survivors(raiders, through)
    defender_survivors, defender_loss = _survivors(interceptors, back)
    bombers = [place for place, troop in enumerate(raiders) if troop.traits.raids]
    arriving = np.bincount(
        [sum(left[place] for place in bombers) for left in through], list(through.values())
    ).astype(np.float64)
    traits = raiders[bombers[0]].traits
    return RaidOdds(
        harm=_harm(game, territory, traits, arriving),
        expected_plunder=_plunder(game, territory, traits, arriving),
        attacker_loss=attacker_loss,
        defender_loss=defender_loss,
        attacker_survivors=attacker_survivors,
        defender_survivors=defender_survivors,
    )


def _are_alike(game: Game, territory: str) -> bool:
    """Whether the raiders are one power's, and carry ordinary bombs."""
    raiders = raiders_in(game, territory)
    one_power = len({unit.power for unit in raiders}) == 1
    return one_power and not any(game.journey(unit).payload for unit in raiders)


def _sampled(game: Game, territory: str, clash: Clash) -> RaidOdds:
    flights = list(fly(game, territory, clash))
    through, back, share = Left(float), Left(float), 1 / len(flights)
    for flight in flights:
        through[flight.raiders] += share
        back[flight.interceptors] += share
    attacker_survivors, attacker_loss = _survivors(clash.attackers, through)
    defender_survivors, defender_loss = _survivors(clash.defenders, back)
    return RaidOdds(
        harm=list((np.bincount([flight.harm for flight in flights]) * share).tolist()),
        expected_plunder=sum(flight.plunder for flight in flights) * share,
        attacker_loss=attacker_loss,
        defender_loss=defender_loss,
        attacker_survivors=attacker_survivors,
        defender_survivors=defender_survivors,
        samples=len(flights),
    )


def _gun_first(clash: Clash) -> tuple[Left, Left]:
    """What is left of the raiders, and of the interceptors."""
    through, back = Left(float), Left(float)
    for chance, left in after_flak(clash):
        _dogfight(clash, left, chance, through, back)
    return through, back


def _gun_last(clash: Clash) -> tuple[Left, Left]:
    fought, through, back = Left(float), Left(float), Left(float)
    _dogfight(clash, [troop.units for troop in clash.attackers], 1.0, fought, back)
    for left, chance in fought.items():
        escorts = [n * (not t.traits.raids) for t, n in zip(clash.attackers, left, strict=True)]
        bombers = [
            t.with_units(n * t.traits.raids) for t, n in zip(clash.attackers, left, strict=True)
        ]
        for share, flying in after_flak(replace(clash, attackers=bombers)):
            through[tuple(map(add, flying, escorts))] += chance * share
    return through, back


def _dogfight(clash: Clash, raiders: list[int], chance: float, through: Left, back: Left) -> None:
    all_up, low_luck = [troop.units for troop in clash.defenders], clash.rules.low_luck
    defence = _hits([t.traits.intercept for t in clash.defenders], all_up, low_luck=low_luck)
    escorts = _hits([t.traits.escort for t in clash.attackers], raiders, low_luck=low_luck)
    _lose(through, raiders, defence * chance)
    _lose(back, all_up, escorts * chance)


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


def _harm(game: Game, territory: str, bomber: UnitType, arriving: Chances) -> list[float]:
    """`arriving` has the chance of each number of bombers."""
    each, in_all = most_harm(game, territory)
    shelter = shelter_of(game, territory)
    throws = product(range(1, FACES + 1), repeat=bomber.attack_dice)
    pips = _added_up([min(bomb_load(bomber, faces), each * shelter) for faces in throws], arriving)
    capped = np.bincount(np.minimum(np.arange(len(pips)) // shelter, in_all), pips)
    return list(capped.tolist())


def _plunder(game: Game, territory: str, bomber: UnitType, arriving: Chances) -> float:
    throws = product(range(1, FACES + 1), repeat=bomber.plunder_dice)
    pips = _added_up(list(map(sum, throws)), arriving)
    cash = game.state.cash[game.first_owner(territory) or ""]
    return float(np.minimum(np.arange(len(pips)), cash) @ pips)


def _added_up(loads: list[int], arriving: Chances) -> Chances:
    """The chance of each total, if each bomber drops any one of these loads."""
    load, total = np.bincount(loads) / len(loads), arriving[-1:]
    for chance in arriving[-2::-1]:  # Horner's rule: one more load for each more bomber.
        total = np.convolve(total, load)
        total[0] += chance
    return total
