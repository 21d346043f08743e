"""What house rules can say of a line that was not understood."""

import re
from collections.abc import Iterator

from fieldpost.referee import limits
from fieldpost.referee.house.choosing import known_rules
from fieldpost.referee.house.lines import OrderLine, Reaction
from fieldpost.referee.house.reading import CONDITION, CONTACT
from fieldpost.referee.house.rule import HouseRule
from fieldpost.referee.notation.standing_lines import without_mark
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Refusal, Unreadable

_UNKNOWN_WORD = ("unknown-unit", "unknown-power", "record-position", "record-head", "units")


def needing_a_rule(rules: Rules, text: str, unread: Unreadable) -> Refusal:
    """That it is illegal, if only a rule that is off has it, or else how the rule words it."""
    off = [rule for rule in known_rules().values() if rule.name not in rules.house]
    text = without_mark(text)[1][: limits.RULE_LINE_CHARACTERS]
    # If it has the shape of a line in force, the fault is in one of its blanks.
    in_force = any(_has_line(rule, text) for rule in rules.house.values())
    having = [] if in_force else [rule for rule in off if _has_line(rule, text)]
    if not having and unread.rule in _UNKNOWN_WORD:
        words = set(re.findall(r"[a-z]+(?:-[a-z]+)*", text.lower()))
        having = [rule for rule in off if words.intersection(_words_of(rule, rules))]
    if not having and unread.rule == "unknown-space":
        having = [rule for rule in off if rule.spaces and rule.spaces.lower() in text.lower()]
    if not having:
        return unread if in_force else _near_miss(rules, text) or unread
    if not (here := [rule.name for rule in having if rules.edition in rule.editions]):
        return Refusal("edition", f"{rules.title} has no such thing: it is `{having[0].name}`.")
    return Refusal("edition", f"That needs the option `{'` or `'.join(here)}`.")


def _near_miss(rules: Rules, text: str) -> Unreadable | None:
    """For a line that begins as one of a house rule's does, and goes on in other words."""
    sealed = [line for one in rules.secret_orders.values() for line in (one.public, one.revealing)]
    meant = {
        str(wording).lower(): str(wording)
        for line in (*rules.order_lines, *rules.reactions.values())
        for wording in line.wordings
        if line not in sealed and wording.begins_like(text)
    }
    if not meant:
        return None
    wordings = "` or `".join(meant.values())
    return Unreadable("order", f"{quoted(text)} is not an order. Write `{wordings}`.")


def _has_line(rule: HouseRule, text: str) -> bool:
    bare, heading = CONDITION.sub("", text), text.partition(":")[0].strip().lower()
    own = (line.heading for line in rule.lines if isinstance(line, OrderLine))
    sections = [one.name for one in own if one.is_new]
    contact = CONTACT.fullmatch(text)
    return (
        heading in map(str.lower, (*sections, *rule.heads, *(one.heading for one in rule.settings)))
        or bool(contact and "-".join(contact["rule"].lower().split()) == rule.name)
        or any(reader.pattern.fullmatch(text) for reader in rule.readers)
        or any(
            line.fits(bare)
            for line in rule.lines
            if isinstance(line, Reaction) or not line.heading.is_new
        )
    )


def _words_of(rule: HouseRule, rules: Rules) -> Iterator[str]:
    for name in (*(traits.kind for traits in rule.units), *rule.powers):
        if name not in rules.units and name not in rules.side_of:
            for word in (name, *rule.nicknames.get(name, ())):
                yield from (word.lower(), word.lower() + "s")
