"""Special instructions as text."""

import re

from msgspec.structs import replace

from fieldpost.referee import limits
from fieldpost.referee.battle.escape import require_escape
from fieldpost.referee.notation.armies import read_lots, read_mentions, write_lots, write_mentions
from fieldpost.referee.notation.names import NUMBER, is_space, number, read_kind, read_space
from fieldpost.referee.notation.skirmishes import read_loss_order
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder, Threat
from fieldpost.refusal import Refusal, Unreadable

OOL = r"(?:o\.?o\.?l\.?|order of loss(?:es)?)"
_EVERYWHERE = r"(?:everywhere|anywhere|always|by default|default)"
_WHERE = rf"(?:(?:in|at) (?P<space>.+?)|{_EVERYWHERE})"
_WILL = r"(?:will |shall |should )?"
_NEVER = r"(?P<never>never |not |do not |don't )?"

_MARK = re.compile(
    r"(?:(?P<public>open(?:ly)?|public(?:ly)?)|secret(?:ly)?)(?: order)? ?[:,]? ", re.I
)
_THREAT = re.compile(
    r",? (?:if|when) attacked by "
    rf"(?:(?:more th[ae]n (?P<more>{NUMBER})|at least (?P<least>{NUMBER})) (?P<kind>[^,]{{1,30}})"
    r"|(?P<air>aircraft (?:only|alone)|only aircraft))$",
    re.I,
)
_LOSSES = re.compile(rf"(?P<default>default )?{OOL}(?!\w) ?(?P<rest>.*)", re.I)
_FILLERS = re.compile(r"\b(?:first|last|finally|next|lose|(?:will )?(?:dies?|go(?:es)?))\b", re.I)
_ESCAPE = re.compile(
    rf"(?:all |(?P<count>{NUMBER}) )?sub(?:marine)?s? {_WHERE} {_WILL}{_NEVER}"
    rf"(?P<way>submerge|withdraw)s?(?: to (?P<to>.+?))?(?: after round (?P<round>{NUMBER}))?",
    re.I,
)
_INTERCEPT = re.compile(
    rf"(?:all |(?P<count>{NUMBER}) )?(?:fighter|ftr)s? {_WHERE} {_WILL}{_NEVER}"
    r"(?:intercepts?|defends? against (?:an? )?"
    r"(?:sbrs?|(?:strategic )?(?:bomb(?:ing|er) )?raids?))",
    re.I,
)
_INTERCEPT_WITH = re.compile(
    rf"(?P<units>{NUMBER} ?[^:]{{2,60}}?) in (?P<space>[^:]{{1,40}}?) {_WILL}intercepts?", re.I
)
_LAND = re.compile(rf"(?:fighter|ftr)s? in (.+?) {_WILL}lands? (?:in|on|at) (.+)", re.I)
_ASKING = re.compile(
    rf"(?:(?P<waive>never|do not|don't) )?(?:ask|contact) me(?: for {OOL})?"
    r"(?P<attend> (?:in|during) (?:each|every) battle)?(?: in (?P<space>.+?))?(?P<now> this turn)?",
    re.I,
)
_CANCEL = re.compile(r"cancel (?:all |(default) )?instructions?(?: (?:in|for) (.+))?", re.I)


def read_standing_order(rules: Rules, line: str) -> StandingOrder | None:
    """One that holds everywhere may name what this edition lacks, so that it suits any game."""
    public, line = without_mark(line)
    condition = _THREAT.search(line, max(len(line) - limits.SHORT_ORDER_CHARACTERS, 0))
    line = line[: condition.start()] if condition else line
    order = _read_losses(rules, line) or _read_other(rules, line[: limits.SHORT_ORDER_CHARACTERS])
    if order and condition:
        if order.kind in ("land", "cancel", "cancel defaults") or order.count == 0:
            raise Refusal("standing-order", "That instruction takes no condition.")
        order = replace(order, threat=_read_threat(rules, condition))
    return replace(order, public=True) if order and public else order


def without_mark(line: str) -> tuple[bool, str]:
    """Whether a line is marked as open, and the line itself."""
    mark = _MARK.match(line)
    return (bool(mark["public"]), line[mark.end() :]) if mark else (False, line)


def write_standing_order(rules: Rules, order: StandingOrder) -> str:
    text = "Openly: " * order.public + _write(rules, order)
    if threat := order.threat:
        many = f"more than {threat.more_than} {threat.kind or 'units'}"
        text += f" if attacked by {'aircraft only' if threat.aircraft_only else many}"
    return text


def read_interceptors(rules: Rules, text: str) -> tuple[Lot, ...]:
    lots = read_lots(rules, text)
    if not rules.raids.escorts:
        raise Refusal("raid-escorts", "Raids meet no interceptors in this game.")
    for traits in (rules.units[lot.kind] for lot in lots):
        if not traits.intercept:
            raise Refusal("raid-escorts", f"No {traits.name} intercepts a raid. Fighters do.")
    return lots


def _read_losses(rules: Rules, line: str) -> StandingOrder | None:
    if not (found := _LOSSES.fullmatch(line)):
        return None
    rest = re.sub(r"(?i)^(?:in|for) ", "", found["rest"])
    if rest.lower() == "to be announced":
        return StandingOrder("ask", None)
    where, *units = re.split(" ?[=:] ?", rest, maxsplit=1)
    if not where and not found["default"]:
        where, *units = _space_and_units(rules, units[0] if units else "")
    if not units or not (where or found["default"]):
        raise Unreadable("order", "An order of losses reads `OOL Russia = inf, art, arm`.")
    listed = _FILLERS.sub(" ", re.sub(r"\.(?: |$)", ", ", units[0])).strip(" ,")
    if not where or re.fullmatch(_EVERYWHERE, where, re.I):
        return StandingOrder("losses", None, read_loss_order(rules, listed))
    return StandingOrder("losses", read_space(rules, where), read_mentions(rules, listed))


def _space_and_units(rules: Rules, text: str) -> list[str]:
    """After `OOL:`, where nothing need part the space from the units."""
    if re.search("[=:]", text):
        return re.split(" ?[=:] ?", text, maxsplit=1)
    words = text.split(" ", 6)
    for length in range(len(words) - 1, 0, -1):
        if is_space(rules, name := " ".join(words[:length])):
            return [name, " ".join(words[length:])]
    return [""]


def _read_other(rules: Rules, line: str) -> StandingOrder | None:
    if found := _ESCAPE.fullmatch(line):
        return _read_escape(rules, found)
    if found := _INTERCEPT.fullmatch(line):
        if found["space"] and not rules.raids.escorts:
            raise Refusal("raid-escorts", "Raids meet no interceptors in this game.")
        return StandingOrder("intercept", _space(rules, found["space"]), count=_count(found))
    if found := _INTERCEPT_WITH.fullmatch(line):
        lots, space = read_interceptors(rules, found["units"]), read_space(rules, found["space"])
        return StandingOrder("intercept", space, count=sum(lot.count for lot in lots), units=lots)
    if found := _LAND.fullmatch(line):
        return StandingOrder(
            "land", read_space(rules, found[1]), refuge=read_space(rules, found[2])
        )
    if found := _ASKING.fullmatch(line):
        order = StandingOrder("ask", _space(rules, found["space"]), this_turn=bool(found["now"]))
        return replace(
            order, kind="waive" if found["waive"] else "attend" if found["attend"] else "ask"
        )
    if found := _CANCEL.fullmatch(line):
        return StandingOrder("cancel defaults" if found[1] else "cancel", _space(rules, found[2]))
    return None


def _read_escape(rules: Rules, found: re.Match[str]) -> StandingOrder:
    if zone := _space(rules, found["space"]):
        require_escape(rules, found["way"].lower())
        if not rules.board[zone].sea:
            raise Refusal(
                "standing-order", f"That instruction is for a sea zone, and {zone} is land."
            )
    if (found["to"] or found["round"]) and rules.submarines.escape == "submerge":
        raise Refusal("standing-order", "Submarines submerge at the first chance, where they are.")
    return StandingOrder(
        "escape",
        zone,
        count=_count(found),
        refuge=_space(rules, found["to"]),
        after_round=number(found["round"]) if found["round"] else 0,
    )


def _read_threat(rules: Rules, found: re.Match[str]) -> Threat:
    if found["air"]:
        return Threat(aircraft_only=True)
    more_than = number(found["more"], least=0) if found["more"] else number(found["least"]) - 1
    anything = found["kind"].lower() in ("unit", "units")
    return Threat(more_than, None if anything else read_kind(rules, found["kind"]))


def _space(rules: Rules, name: str | None) -> str | None:
    return read_space(rules, name) if name else None


def _count(found: re.Match[str]) -> int | None:
    if found["never"]:
        return 0
    return number(found["count"]) if found["count"] else None


def _with_condition(order: StandingOrder) -> str:
    if not (attack := order.when):
        return order.line
    size = f" by more than {attack.more_than} units" if attack.more_than else ""
    start, colon, rest = order.line.partition(":")
    return f"{start} if {attack.space} is attacked{size}{colon}{rest}"


def _write(rules: Rules, order: StandingOrder) -> str:
    there = f" in {order.space}" if order.space else ""
    where = (there or " everywhere") + " never" * (order.count == 0)
    match order.kind:
        case "reaction":
            return _with_condition(order)
        case "cancel line":
            return f"Cancel {_with_condition(order) or f'contact me for {order.topic}'}"
        case "contact":
            wanted = "Never contact" if order.count == 0 else "Contact"
            return f"{wanted} me for {order.topic}{' this turn' * order.this_turn}"
        case "losses":
            return f"OOL {order.space or 'everywhere'} = {write_mentions(order.mentions)}"
        case "escape":
            who = f"{order.count} subs" if order.count else "Subs"
            to = f" to {order.refuge}" if order.refuge else ""
            when = f" after round {order.after_round}" if order.after_round else ""
            return f"{who}{where} {rules.submarines.escape}{to}{when}"
        case "intercept" if order.units:
            return f"{write_lots(order.units)}{where} intercept"
        case "intercept":
            return f"{f'{order.count} ftr' if order.count else 'Fighters'}{where} intercept"
        case "land":
            return f"Fighters{there} land in {order.refuge}"
        case "cancel" | "cancel defaults":
            return f"Cancel {'default ' * (order.kind != 'cancel')}instructions{there}"
    wish = {"ask": "Contact me for OOL", "waive": "Never ask me", "attend": "Ask me in each battle"}
    return f"{wish[order.kind]}{there}{' this turn' * order.this_turn}"
