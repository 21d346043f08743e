from dataclasses import replace

from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.technology import GROUP
from fieldpost.referee.rules import Rules

RULE = HouseRule(
    "tech-trees",
    "Technology trees",
    GROUP,
    "Research goes into three trees, for land, sea and air, in place of the two charts.",
    excludes=("no-technology",),
)


@RULE.changes
def replace_the_charts(rules: Rules) -> Rules:
    return replace(rules, technologies={}).amend(science={"method": "none"})
