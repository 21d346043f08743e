"""The questions that can be asked in words. A bad one raises `Refusal`, before any work."""

from collections.abc import Sequence
from typing import Any

from fieldpost.odds import cheapest, exact, limits, raids, sampling
from fieldpost.odds.muster import muster
from fieldpost.odds.questions import Terms
from fieldpost.odds.results import Odds
from fieldpost.referee import limits as referee_limits
from fieldpost.referee.skirmish import TERRITORY, stage_raid
from fieldpost.refusal import Refusal


def battle_odds(
    attacker: str,
    defender: str,
    edition: str = "revised",
    sea: bool = False,
    low_luck: bool = False,
    attacker_losses: str | None = None,
    defender_losses: str | None = None,
    bombard: str | None = None,
    rounds: int | None = None,
    **terms: Any,
) -> Odds:
    """The odds of one battle between armies such as `"3 inf, 1 art"`.

    Further terms are `options`, `attacker_technology`, `defender_technology`, `keep_land_unit`,
    `retreat_at`, `retreat_aircraft`, `attacker_submerges` and `defender_submerges`.
    """
    given = Terms(
        edition, sea, low_luck, attacker_losses, defender_losses, bombard, rounds, **terms
    )
    return _waves([attacker], defender, given)[0]


def wave_odds(attackers: Sequence[str], defender: str, **terms: Any) -> list[Odds]:
    """How things stand after each of several attacks on one defender, on `battle_odds`' terms.

    Losses and rounds are added up over the waves so far. Only the first wave bombards.
    """
    return _waves(
        [attackers] if isinstance(attackers, str) else attackers, defender, Terms(**terms)
    )


def cheapest_force(
    attacker: str, defender: str, chance: float = 0.9, **terms: Any
) -> cheapest.Force | None:
    """The cheapest part of a force that wins with at least this chance, if any does.

    With `keep_land_unit`, to win is to take the territory.
    """
    if not 0 < chance < 1:
        raise Refusal("limit", f"The chance to reach lies between 0 and 1, and {chance} does not.")
    (skirmish,), (clash,) = muster([attacker], defender, Terms(**terms))
    return cheapest.find(skirmish, clash.tactics, chance)


def raid_odds(
    attacker: str,
    defender: str = "1 aa",
    *,
    value: int,
    cash: int | None = None,
    damage: int = 0,
    **terms: Any,
) -> raids.RaidOdds:
    """A raid on the factory in a territory worth `value`. Fighters escort, and intercept.

    `cash` is what the victim has to lose, and `damage` what the factory has already taken.
    """
    cash = referee_limits.CASH if cash is None else cash
    limits.check_number("The territory's value", value, 0, limits.VALUE)
    limits.check_number("The victim's cash", cash, 0, referee_limits.CASH)
    given = Terms(**terms)
    skirmish = given.skirmish(attacker, defender)
    raids.check(skirmish)
    game = stage_raid(skirmish, int(value))
    game.state.cash[skirmish.defender] = int(cash)
    raids.mark_damage(game, damage)
    return raids.solve(game, TERRITORY, given.tactics(skirmish.rules))


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, so that no later question waits."""
    battle_odds("1 inf", "1 inf")
    battle_odds("1 inf", "1 inf", low_luck=True)
    battle_odds("1 sub", "1 sub", sea=True)


def _waves(attackers: Sequence[str], defender: str, terms: Terms) -> list[Odds]:
    skirmishes, clashes = muster(attackers, defender, terms)
    return exact.solve(clashes) or sampling.sample_waves(skirmishes, clashes)
