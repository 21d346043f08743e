from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.china import GROUP
from fieldpost.referee.rules import Rules

RULE = HouseRule(
    "greater-china",
    "Greater China",
    GROUP,
    "Chinese units may also enter French Indo-China Thailand, and keep it if they take it.",
    """
    It then counts for their recruits. Kwangtung still goes back to the UK. The Communists have the
    same bounds as China.
    """,
)
INDO_CHINA = "French Indo-China Thailand"


@RULE.changes
def widen_the_bounds(rules: Rules) -> Rules:
    for power, militia in rules.militias.items():
        rules = rules.with_militia(power, bounds=militia.bounds | {INDO_CHINA})
    return rules
