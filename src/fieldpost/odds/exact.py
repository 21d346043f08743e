"""Choosing the exact solver, if one applies."""

from collections.abc import Sequence

from fieldpost.odds.clash import Clash
from fieldpost.odds.results import Odds
from fieldpost.odds.script import script_of


def applies(waves: Sequence[Clash]) -> bool:
    """Whether the solvers know these rules and units."""
    return script_of(waves[0].rules) is not None and all(map(_has_known_units, waves))


def solve(waves: Sequence[Clash]) -> list[Odds] | None:
    """The odds after each wave, or None if the battle must be sampled."""
    script = script_of(waves[0].rules)
    if script is None or not all(map(_has_known_units, waves)):
        return None
    # Only now is Numba imported, so that a refusal never waits for it.
    if waves[0].sea:
        from fieldpost.odds import sea

        try:
            return list(sea.solve(waves, script))
        except sea.TooIntricate:
            return None
    from fieldpost.odds import land

    return list(land.solve(waves))


def _has_known_units(clash: Clash) -> bool:
    """Whether every trait is in the hands of a unit that the solver expects to have it."""
    for troop in clash.attackers + clash.defenders:
        traits = troop.traits
        if clash.sea:
            odd = traits.supports or (
                traits.hits > 1 and (traits.domain == "air" or traits.submarine)
            )
        else:
            odd = traits.hits > 1 or not traits.defence
        if odd:
            return False
    return True
