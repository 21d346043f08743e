from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.china import GROUP
from fieldpost.referee.rules import Rules

RULE = HouseRule(
    "kmt-placement",
    "Nationalist recruits",
    GROUP,
    "China gets one infantry for each of its territories, not one for two.",
    """
    A territory counts if it is worth at least 1 and China controls it when the turn begins. The
    limits on placing stay as they are, and so do the Communists' recruits.
    """,
)


@RULE.changes
def recruit_everywhere(rules: Rules) -> Rules:
    return rules.with_militia("China", homeland=frozenset(), territories_for_each=1, least_value=1)
