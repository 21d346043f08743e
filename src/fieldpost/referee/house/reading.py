"""Reading the lines that house rules add."""

import re

from msgspec.structs import replace

from fieldpost.referee import limits
from fieldpost.referee.house.choosing import known_rules
from fieldpost.referee.house.lines import Reaction
from fieldpost.referee.house.slots import OtherKind, Posting
from fieldpost.referee.house.wording import Values
from fieldpost.referee.notation.names import NUMBER, no_such, number, read_power, read_space
from fieldpost.referee.notation.spelling import note
from fieldpost.referee.notation.standing_lines import read_standing_order, without_mark
from fieldpost.referee.notation.text import with_plain_directions
from fieldpost.referee.orders import Invoke, Lot, Order, Pass, Special
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import Attack, StandingOrder, Threat
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

CONDITION = re.compile(
    r",? (?:if|when) (?P<space>(?:(?! if )[^:]){1,40}) is attacked"
    rf"(?: by (?:more th[ae]n (?P<more>{NUMBER})|at least (?P<least>{NUMBER})) units?)?",
    re.I,
)
_ANSWER = re.compile(r"(?P<power>[^:]{2,20}?) (?:passes|invokes:? (?P<line>.+))", re.I)
CONTACT = re.compile(
    r"(?P<never>(?:never|do not|don't) )?(?:ask|contact) me (?:for|about) "
    r"(?!o\.?o\.?l|order of loss)(?P<rule>[a-z][a-z -]*?)(?P<now> this turn)?",
    re.I,
)
_CANCEL = re.compile(r"cancel (?!(?:all |default )?instructions?\b)(.+)", re.I)


def read_line(
    rules: Rules, text: str, phase: Phase, section: str = ""
) -> Order | StandingOrder | None:
    """None for a line that is no house rule's. `section` is the heading, if it is a new one."""
    if found := _ANSWER.fullmatch(text):
        return _read_answer(rules, read_power(rules, found["power"]), found["line"])
    readers = (lambda: _read_order(rules, text, section), lambda: _read_standing(rules, text))
    for read in reversed(readers) if phase is Phase.INCOME or CONDITION.search(text) else readers:
        if order := read():
            return order
    return None


def _read_order(rules: Rules, text: str, section: str) -> Order | None:
    other_kind, text = None, with_plain_directions(text) if section else text
    for line in rules.order_lines:
        if line.heading.name == section or not line.heading.is_new:
            try:
                if (values := line.read(rules, text)) is not None:
                    return Special(line.heading.name, line.write(values))
            except OtherKind as refusal:
                other_kind = other_kind or refusal
    if other_kind:
        raise other_kind
    for reader in (reader for rule in rules.house.values() for reader in rule.readers):
        if len(text) <= limits.RULE_LINE_CHARACTERS and (found := reader.pattern.fullmatch(text)):
            return reader.read(rules, found)
    return None


def _read_answer(rules: Rules, power: str, text: str | None) -> Order:
    if not text:
        return Pass(power)
    if not (found := _reaction_in(rules, text)):
        raise Unreadable("order", "After `invokes` comes a house rule's standing line.")
    return Invoke(power, found[0].write(found[1]))


def _reaction_in(rules: Rules, text: str) -> tuple[Reaction, Values] | None:
    for line in rules.reactions.values():
        if (values := line.read(rules, text)) is not None:
            return line, values
    return None


def _read_standing(rules: Rules, text: str) -> StandingOrder | None:
    public, text = without_mark(text)
    if found := CONTACT.fullmatch(text):
        name = _rule_that_asks(rules, found["rule"])
        return StandingOrder(
            "contact",
            None,
            count=0 if found["never"] else None,
            this_turn=bool(found["now"]),
            topic=name,
        )
    if (found := _CANCEL.fullmatch(text)) and (order := _read_standing(rules, found[1])):
        return StandingOrder(
            "cancel line", order.space, line=order.line, when=order.when, topic=order.topic
        )
    if found := CONDITION.search(text):
        text = text[: found.start()] + text[found.end() :]
    if not (reading := _reaction_in(rules, text)):
        order = read_standing_order(rules, text) if found else None
        return _on_condition(order, _attack(rules, found), public) if order and found else None
    line, values = reading
    if line.name in rules.secret_orders:
        return None
    when = _attack(rules, found) if found else None
    topic = [line.name, *(_subject(values.get(b)) for b in line.one_for_each), when and when.space]
    return StandingOrder(
        "reaction",
        values.get("space") or (when and when.space) or None,
        public=public,
        line=line.write(values),
        when=when,
        topic="/".join(str(part or "") for part in topic),
    )


def _attack(rules: Rules, condition: re.Match[str]) -> Attack:
    least = number(condition["least"]) - 1 if condition["least"] else 0
    more_than = number(condition["more"], least=0) if condition["more"] else least
    return Attack(read_space(rules, condition["space"]), more_than)


def _on_condition(order: StandingOrder, when: Attack, public: bool) -> StandingOrder:
    """One of the base game's instructions, with its condition worded as a house rule's is."""
    if order.kind not in ("intercept", "escape", "losses") or order.count == 0 or order.threat:
        raise Refusal("standing-order", "That instruction takes no such condition.")
    if when.space != order.space:
        raise Refusal(
            "standing-order",
            "That instruction can depend only on the attack on its own space, as in "
            "`if attacked by more than 2 units`.",
        )
    return replace(order, threat=Threat(when.more_than) if when.more_than else None, public=public)


def _subject(value: object) -> object:
    """Only the kinds of units, or the spaces that they go to, tell one topic from another."""
    if isinstance(value, tuple) and all(isinstance(one, Posting) for one in value):
        return " ".join(sorted({one.space for one in value}))
    if isinstance(value, tuple) and all(isinstance(lot, Lot) for lot in value):
        return " ".join(sorted({lot.kind for lot in value}))
    return value


def _rule_that_asks(rules: Rules, text: str) -> str:
    name = "-".join(text.lower().split())
    asking = [
        rule.name
        for rule in rules.house.values()
        if rule.asks or any(isinstance(one, Reaction) and not one.automatic for one in rule.lines)
    ]
    if name in asking:
        return name
    if name in rules.secret_orders:
        note(f"`{name}` waits for nobody, as that would give its secrets away.")
        return name
    if name in known_rules():
        raise Refusal("standing-order", f"`{name}` asks nobody anything in this game.")
    raise no_such("option", name, asking)
