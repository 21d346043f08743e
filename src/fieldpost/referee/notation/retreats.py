"""When the attacker will retreat: after a round, or once the attack has worn thin."""

import re

from fieldpost.referee import limits
from fieldpost.referee.notation.armies import write_lots
from fieldpost.referee.notation.names import NUMBER, number, read_space
from fieldpost.referee.orders import Retreat
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Refusal

_IF = r"(?:with|if|when|once|at)"
_LEFT = r"(?: (?:is |are )?(?:left|remains?|remaining))?"
_RETREAT = re.compile(
    rf"retreats?(?: to (?P<first>.+?))?,? (?P<when>(?:after|before|{_IF}) .+?)"
    r"(?:,? to (?P<to>.+))?",
    re.I,
)
_MOMENT = re.compile(
    rf"(?:(?P<side>after|before) (?:round|r) ?(?P<round>{NUMBER}),? ?)?(?:(?:{_IF} )?(?:"
    rf"(?P<air>only (?:aircraft|air units|air|planes))"
    r"|(?:(?P<under>(?:fewer|less) th[ae]n )|only )?"
    rf"(?P<count>{NUMBER})(?:_fewer)? units?(?:_fewer)?){_LEFT})?",
    re.I,
)


def read_retreat(rules: Rules, space: str, text: str) -> Retreat | None:
    found = _RETREAT.fullmatch(text) if len(text) <= limits.SHORT_ORDER_CHARACTERS else None
    if not found:
        return None
    rounds, counts, earliest, aircraft_only = [], [], set(), False
    for words in re.split(
        r"(?i),? or ", re.sub(r"(?i) or (fewer|less)\b", "_fewer", found["when"])
    ):
        moment = _MOMENT.fullmatch(words)
        if not words or not moment:
            return None
        after = _round(moment) if moment["round"] else 0
        if moment["count"]:
            under = bool(moment["under"])
            counts.append(number(moment["count"], least=1 + under) - under)
        aircraft_only = aircraft_only or bool(moment["air"])
        if moment["count"] or moment["air"]:
            earliest.add(after)
        else:
            rounds.append(after)
    if len(earliest) > 1:
        raise Refusal(
            "combat-retreat", "Give conditions that begin in different rounds a line each."
        )
    to = found["to"] or found["first"]
    return Retreat(
        space,
        min(rounds, default=None),
        to and read_space(rules, to),
        units_left=max(counts, default=None),
        aircraft_only=aircraft_only,
        not_before=max(earliest, default=0),
    )


def write_retreat(order: Retreat) -> str:
    earliest = f"after round {order.not_before} " if order.not_before else ""
    moments = [f"after round {order.round}"] if order.round else []
    if left := order.units_left:
        moments.append(f"{earliest}with {left} unit{'s' * (left > 1)} left")
    if order.aircraft_only:
        moments.append(f"{earliest}when only aircraft remain")
    part = f"{write_lots(order.units)} " if order.units else ""
    return f"retreat {part}{' or '.join(moments)}" + (f" to {order.to}" if order.to else "")


def _round(moment: re.Match[str]) -> int:
    before = moment["side"].lower() == "before"
    if after := number(moment["round"], limits.CASH, least=int(before)) - before:
        return after
    raise Refusal("combat-round", "A retreat comes only after a full round.")
