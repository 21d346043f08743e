"""Special instructions as text."""

import re

from fieldpost.referee import limits
from fieldpost.referee.battle.escape import require_escape
from fieldpost.referee.notation.armies import read_mentions, write_mentions
from fieldpost.referee.notation.names import NUMBER, number, read_kind, read_space
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder, Threat
from fieldpost.refusal import Refusal, Unreadable

OOL = r"(?:o\.?o\.?l\.?|order of loss(?:es)?)"
_ESCAPE = re.compile(
    rf"(?:all |(?P<count>{NUMBER}) )?sub(?:marine)?s? in (?P<zone>.+?) (?:will )?"
    rf"(?P<way>submerge|withdraw)s?(?: to (?P<to>.+?))?(?: after round (?P<round>{NUMBER}))?"
    rf"(?:,? if attacked by (?:more th[ae]n (?P<more>{NUMBER}) (?P<kind>.+)"
    r"|(?P<air>aircraft only)))?",
    re.I,
)
_INTERCEPT = re.compile(
    rf"(?:all |({NUMBER}) )?(?:fighter|ftr)s? in (.+?) (?:will )?"
    r"(?:intercepts?|defends? against (?:sbr|(?:strategic )?(?:bombing )?raids?))",
    re.I,
)


def read_standing_order(rules: Rules, line: str) -> StandingOrder | None:
    if found := re.fullmatch(rf"{OOL} (?:in |for )?([^=:]+)[=:] ?(.*)", line, re.I):
        return StandingOrder("losses", read_space(rules, found[1]), read_mentions(rules, found[2]))
    if re.fullmatch(rf"{OOL} to be announced", line, re.I):
        return StandingOrder("ask", None)
    if re.match(rf"{OOL}(?!\w)", line, re.I):
        raise Unreadable("order", "An order of losses reads `OOL Russia = inf, art, arm`.")
    line = line[: limits.SHORT_ORDER_CHARACTERS]
    if found := _ESCAPE.fullmatch(line):
        return _read_escape(rules, found)
    if found := _INTERCEPT.fullmatch(line):
        if not rules.raids.escorts:
            raise Refusal("raid-escorts", "Raids meet no interceptors in this game.")
        return StandingOrder(
            "intercept", read_space(rules, found[2]), count=number(found[1]) if found[1] else None
        )
    if found := re.fullmatch(r"(?:fighter|ftr)s? in (.+?) lands? (?:in|on|at) (.+)", line, re.I):
        return StandingOrder(
            "land", read_space(rules, found[1]), refuge=read_space(rules, found[2])
        )
    if found := re.fullmatch(rf"contact me for {OOL}(?: in (.+))?", line, re.I):
        return StandingOrder("ask", found[1] and read_space(rules, found[1]))
    if found := re.fullmatch(r"cancel (?:all )?instructions?(?: (?:in|for) (.+))?", line, re.I):
        return StandingOrder("cancel", found[1] and read_space(rules, found[1]))
    return None


def write_standing_order(rules: Rules, order: StandingOrder) -> str:
    where = f" in {order.space}" if order.space else ""
    match order.kind:
        case "losses":
            return f"OOL {order.space} = {write_mentions(order.mentions)}"
        case "escape":
            return _write_escape(rules, order)
        case "intercept":
            return f"{f'{order.count} ftr' if order.count else 'Fighters'}{where} intercept"
        case "land":
            return f"Fighters{where} land in {order.refuge}"
        case "ask":
            return f"Contact me for OOL{where}"
        case "cancel":
            return f"Cancel instructions{where}"


def _read_escape(rules: Rules, found: re.Match[str]) -> StandingOrder:
    require_escape(rules, found["way"].lower())
    zone = read_space(rules, found["zone"])
    if not rules.board[zone].sea:
        raise Refusal("standing-order", f"That instruction is for a sea zone, and {zone} is land.")
    if (found["to"] or found["round"]) and rules.submarines.escape == "submerge":
        raise Refusal("standing-order", "Submarines submerge at the first chance, where they are.")
    threat = Threat(aircraft_only=True) if found["air"] else None
    if found["more"]:
        anything = found["kind"].lower() in ("unit", "units")
        threat = Threat(
            number(found["more"], least=0), None if anything else read_kind(rules, found["kind"])
        )
    return StandingOrder(
        "escape",
        zone,
        count=number(found["count"]) if found["count"] else None,
        threat=threat,
        refuge=found["to"] and read_space(rules, found["to"]),
        after_round=number(found["round"]) if found["round"] else 0,
    )


def _write_escape(rules: Rules, order: StandingOrder) -> str:
    words = [
        f"{order.count} subs" if order.count else "Subs",
        f"in {order.space}",
        rules.submarines.escape,
    ]
    if order.refuge:
        words.append(f"to {order.refuge}")
    if order.after_round:
        words.append(f"after round {order.after_round}")
    if threat := order.threat:
        many = f"more than {threat.more_than} {threat.kind or 'units'}"
        words.append(f"if attacked by {'aircraft only' if threat.aircraft_only else many}")
    return " ".join(words)
