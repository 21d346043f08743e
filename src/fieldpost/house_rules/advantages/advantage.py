"""The rule that each national advantage is."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.advantages import GROUP
from fieldpost.referee.rules import Rules, Technology
from fieldpost.referee.units import UnitType


def advantage(
    name: str,
    face: int,
    title: str,
    effect: str,
    details: str = "",
    *,
    upgrades: Mapping[str, Mapping[str, Any]] | None = None,
    units: tuple[UnitType, ...] = (),
) -> HouseRule:
    """`face` is its number on a twelve-sided die."""
    rule = HouseRule(
        name, title, GROUP, effect, details, part_of="national-advantages", units=units
    )
    perk = Technology(name, face, effect, upgrades or {})

    @rule.changes
    def offer(rules: Rules) -> Rules:
        return replace(rules, perks={**rules.perks, name: perk})

    return rule
