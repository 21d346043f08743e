"""The sets of house rules that every club has."""

from fieldpost.house_rules import built_in

_LEFT_OUT = ("italian-command",)
"""There is room for one way of bidding."""

EVERYTHING = (
    *(rule.name for rule in built_in() if not rule.part_of and rule.name not in _LEFT_OUT),
    "bid-value-0",
)

SHIPPED: dict[str, tuple[str, ...]] = {"Everything that fits together": EVERYTHING}
