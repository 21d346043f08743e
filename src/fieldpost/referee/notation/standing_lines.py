"""Special instructions as text."""

import re

from fieldpost.referee.notation.armies import read_mentions, write_mentions
from fieldpost.referee.notation.names import NUMBER, number, read_kind, read_space
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder, Threat
from fieldpost.refusal import Refusal, Unreadable

_OOL = r"(?:o\.?o\.?l\.?|order of loss(?:es)?)"
_SUBMERGE = re.compile(
    rf"(?:all |(?P<count>{NUMBER}) )?sub(?:marine)?s? in (?P<zone>.+?) submerges?"
    rf"(?:,? if attacked by more than (?P<more>{NUMBER}) (?P<kind>.+))?",
    re.I,
)


def read_standing_order(rules: Rules, line: str) -> StandingOrder | None:
    if found := re.fullmatch(rf"{_OOL} (?:in |for )?([^=:]+)[=:] ?(.*)", line, re.I):
        return StandingOrder("losses", read_space(rules, found[1]), read_mentions(rules, found[2]))
    if re.match(rf"{_OOL}(?!\w)", line, re.I):
        raise Unreadable("order", "An order of losses reads `OOL Russia = inf, art, arm`.")
    if found := _SUBMERGE.fullmatch(line):
        count = number(found["count"]) if found["count"] else None
        threat = None
        if found["more"]:
            anything = found["kind"].lower() in ("unit", "units")
            kind = None if anything else read_kind(rules, found["kind"])
            threat = Threat(number(found["more"], least=0), kind)
        return StandingOrder("submerge", _zone(rules, found["zone"]), count=count, threat=threat)
    if found := re.fullmatch(r"(?:fighter|ftr)s? in (.+?) lands? (?:in|on|at) (.+)", line, re.I):
        return StandingOrder("land", _zone(rules, found[1]), refuge=read_space(rules, found[2]))
    if found := re.fullmatch(rf"contact me for {_OOL}(?: in (.+))?", line, re.I):
        return StandingOrder("ask", found[1] and read_space(rules, found[1]))
    if found := re.fullmatch(r"cancel (?:all )?instructions?(?: (?:in|for) (.+))?", line, re.I):
        return StandingOrder("cancel", found[1] and read_space(rules, found[1]))
    return None


def write_standing_order(order: StandingOrder) -> str:
    where = f" in {order.space}" if order.space else ""
    match order.kind:
        case "losses":
            return f"OOL {order.space} = {write_mentions(order.mentions)}"
        case "submerge":
            line = f"{order.count} subs{where} submerge" if order.count else f"Subs{where} submerge"
            if threat := order.threat:
                line += f" if attacked by more than {threat.more_than} {threat.kind or 'units'}"
            return line
        case "land":
            return f"Fighters{where} land in {order.refuge}"
        case "ask":
            return f"Contact me for OOL{where}"
        case "cancel":
            return f"Cancel instructions{where}"


def _zone(rules: Rules, text: str) -> str:
    zone = read_space(rules, text)
    if not rules.board[zone].sea:
        raise Refusal("standing-order", f"That instruction is for a sea zone, and {zone} is land.")
    return zone
