from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.rules import Rules

RULE = HouseRule(
    "cruiser-asw",
    "Cruisers hunt submarines",
    GROUP,
    "A cruiser has all of a destroyer's powers over submarines.",
    """
    Against it they have no surprise strike, cannot submerge and cannot slip past, and its side's
    aircraft can hit them.
    """,
)


@RULE.changes
def arm_cruisers(rules: Rules) -> Rules:
    return rules.with_traits("cru", destroyer=True)
