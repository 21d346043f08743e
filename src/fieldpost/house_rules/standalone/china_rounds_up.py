from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.rules import Rules

RULE = HouseRule(
    "china-rounds-up",
    "China rounds up",
    GROUP,
    "China's one infantry for two territories is rounded up, so seven territories give four.",
    """
    It holds for the Communists too, and for them alone under `kmt-placement`.
    """,
)


@RULE.changes
def round_up(rules: Rules) -> Rules:
    return rules.with_militia("China", rounds_up=True)
