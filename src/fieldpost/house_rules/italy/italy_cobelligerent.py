from dataclasses import replace

from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.italy import GROUP
from fieldpost.house_rules.italy.break_up import FREE_ITALY
from fieldpost.referee.rules import Rules

RULE = HouseRule(
    "italy-cobelligerent",
    "Co-belligerent Italy",
    GROUP,
    "Free Italy collects for the territories that it controls, and builds at its factories.",
    """
    It buys, repairs and places like any power, and needs no capital. It still has no technology.
    """,
    needs=("italian-surrender",),
)


@RULE.changes
def open_a_treasury(rules: Rules) -> Rules:
    return replace(rules, without_cash=tuple(p for p in rules.without_cash if p != FREE_ITALY))
