"""Chances and survivors in words."""

from collections.abc import Mapping

from fieldpost.referee.units import army_text, in_order

CERTAIN = 1e-9
"""The solvers are good to this."""


def percent(chance: float, margin: float = 0.0) -> str:
    """Rounding never makes a certainty of what is only very likely, or a sample look exact."""
    if margin:
        return f"{chance:.0%} ± {margin * 100:.0f}"
    if CERTAIN < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - CERTAIN:
        return ">99.9%"
    return f"{chance:z.1%}"


def army(units: Mapping[str, int]) -> str:
    """A row of survivors, in a form that can be asked about again."""
    by_power: dict[str, dict[str, int]] = {}
    for name, count in units.items():
        power, _, kind = name.rpartition(" ")
        by_power.setdefault(power, {})[kind] = count
    armies = (f"{power} {army_text(in_order(own))}".strip() for power, own in by_power.items())
    return "; ".join(armies) or "nothing"
