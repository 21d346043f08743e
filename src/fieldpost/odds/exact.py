"""Choosing the exact solver, if one applies."""

from collections.abc import Sequence

from fieldpost.odds.clash import Clash, Troop
from fieldpost.odds.results import Odds
from fieldpost.odds.script import script_of


def applies(waves: Sequence[Clash]) -> bool:
    """Whether the solvers know these rules and units."""
    return script_of(waves[0].rules) is not None and all(map(_is_regular, waves))


def solve(waves: Sequence[Clash]) -> list[Odds] | None:
    """The odds after each wave, or None if the battle must be sampled."""
    script = script_of(waves[0].rules)
    if script is None or not applies(waves):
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


def _is_regular(clash: Clash) -> bool:
    if clash.irregular or not _has_known_units(clash):
        return False
    if clash.sea and any(map(_has_mixed_hunters, (clash.attackers, clash.defenders))):
        return False
    return not clash.gun or _has_known_flak(clash)


def _has_mixed_hunters(troops: list[Troop]) -> bool:
    """Some of its aircraft find submarines, and some do not."""
    return len({t.traits.finds_submarines for t in troops if t.traits.domain == "air"}) > 1


def _has_known_flak(clash: Clash) -> bool:
    """The solvers know a gun on land, where it does not matter whose aircraft of a kind it hits."""
    aircraft = {(t.traits.kind, t.power) for t in clash.attackers if t.traits.domain == "air"}
    return not aircraft if clash.sea else len(aircraft) == len(dict(aircraft))


def _has_known_units(clash: Clash) -> bool:
    """Whether every trait is in the hands of a unit that the solver expects to have it."""
    for troop in clash.attackers + clash.defenders:
        traits = troop.traits
        if clash.sea:
            sturdy = traits.hits > 1 and (traits.domain == "air" or traits.submarine)
            odd = traits.supports or traits.strikes_first or sturdy
        else:
            odd = traits.hits > 1 or not traits.defence
        if odd:
            return False
    return True
