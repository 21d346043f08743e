"""The three trees, and the rule that each of their technologies is."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.technology import GROUP
from fieldpost.referee.rules import Rules, Technology
from fieldpost.referee.units import UnitType

TREES = ("land", "sea", "air")
TREE = f"{{tree:{'|'.join(TREES)}}}"
"""The blank for one in a wording."""


def technology(
    name: str,
    place: int,
    title: str,
    effect: str,
    details: str = "",
    *,
    upgrades: Mapping[str, Mapping[str, Any]] | None = None,
    units: tuple[UnitType, ...] = (),
) -> HouseRule:
    """Its name begins with its tree. `place` is the face of the die that finds it."""
    rule = HouseRule(name, title, GROUP, effect, details, part_of="tech-trees", units=units)
    chart = TREES.index(tree_of(name)) + 1
    advance = Technology(name, place, effect, upgrades or {}, chart)

    @rule.changes
    def offer(rules: Rules) -> Rules:
        return replace(rules, technologies={**rules.technologies, name: advance})

    return rule


def tree_of(name: str) -> str:
    return name.partition("-")[0]
