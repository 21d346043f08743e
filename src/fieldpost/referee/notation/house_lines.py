"""The door to house rules, which are loaded only for a game or a line that needs them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fieldpost.referee.orders import Order
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

if TYPE_CHECKING:
    from fieldpost.referee.house.lines import Heading


def house_line(
    rules: Rules, text: str, phase: Phase, section: str = ""
) -> Order | StandingOrder | None:
    if not rules.house:
        return None
    from fieldpost.referee.house import reading

    return reading.read_line(rules, text, phase, section)


def house_heading(rules: Rules, name: str) -> Heading | None:
    """The section of that name, if a rule in force adds one."""
    headings = (line.heading for line in rules.order_lines if line.heading.is_new)
    singular = name.strip().lower().removesuffix("s")
    return next((one for one in headings if one.name.lower().removesuffix("s") == singular), None)


def needing_a_rule(rules: Rules, text: str, unread: Unreadable) -> Refusal:
    from fieldpost.referee.house import misreading

    return misreading.needing_a_rule(rules, text, unread)
