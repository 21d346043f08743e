"""One line of text to one order. Its shape alone says which kind of order it is."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from fieldpost.referee import limits, orders
from fieldpost.referee.notation.armies import read_lots, read_mentions, read_pins
from fieldpost.referee.notation.house_lines import house_line, needing_a_rule
from fieldpost.referee.notation.names import (
    NUMBER,
    is_space,
    no_such,
    number,
    read_kind,
    read_power,
    read_space,
    read_technology,
    split_power,
    unit_names,
)
from fieldpost.referee.notation.retreats import read_retreat
from fieldpost.referee.notation.standing_lines import OOL, read_interceptors, read_standing_order
from fieldpost.referee.notation.text import quoted, with_plain_directions
from fieldpost.referee.orders import Lot, Order, Pin
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

EXAMPLES = {
    Phase.BID: "`1 inf in Libya` or `keep 1`",
    Phase.RESEARCH: "`2 dice for rockets`",
    Phase.PURCHASES: "`4 inf, 1 ftr`",
    Phase.COMBAT_MOVEMENT: "`3 inf, 1 arm from Russia to West Russia`",
    Phase.COMBAT: "`West Russia: retreat after round 2 to Russia`",
    Phase.NONCOMBAT: "`1 ftr from West Russia to Russia`",
    Phase.PLACING: "`3 inf in Caucasus`",
    Phase.INCOME: "`OOL Russia = inf, art, arm` or `Subs in SZ 5 submerge`",
}

_ABOUT_A_POWER: dict[str, Callable[[str], Order]] = {
    "goes first": orders.GoFirst,
    "is consulted": orders.Consult,
    "is ready": orders.Ready,
}

_ROUND = rf"(?P<when>after|before) (?:round|r) ?(?P<round>{NUMBER})"
_SUBMERGE = re.compile(rf"(?:(?P<before>.+?) )?submerges?(?: (?P<units>.+?))? {_ROUND}", re.I)
_WITHDRAW = re.compile(
    rf"(?:(?P<before>.+?) )?withdraws?(?: (?!to )(?P<units>.+?))?"
    rf"(?: to (?P<first>.+?))? {_ROUND}(?:,? to (?P<to>.+))?",
    re.I,
)
_RUN_ON_LOSSES = re.compile(rf"{OOL}(?:: ?| (?=[^=:]*$))(.+)", re.I)
_FIGHT = re.compile(rf"fights?(?P<on> on)?(?: {_ROUND}|(?P<end> to the end))?", re.I)


def read_order(
    rules: Rules, line: str, phase: Phase, bidder: str | None = None, section: str = ""
) -> Order | StandingOrder:
    """`phase` only settles what a bare list of units means, and which example a hint shows.

    `section` is the heading that the line stands under, if it is one that a house rule adds.
    """
    check_size(line)
    line = re.sub(r"^(?:\d{1,3}[.)] |[-*] |w/ ?)", "", line, flags=re.I).rstrip(" ,;")
    line = re.sub(r"(?<![A-Z]\.[A-Z])\.$", "", line)
    try:
        return house_line(rules, line, phase, section) or _read_order(rules, line, phase, bidder)
    except Unreadable as unread:
        raise needing_a_rule(rules, line, unread) from None


def _read_order(rules: Rules, line: str, phase: Phase, bidder: str | None) -> Order | StandingOrder:
    if standing := read_standing_order(rules, _with_equals_sign(rules, line)):
        return standing
    order = (
        _read_instruction(rules, line, phase)
        or _read_word_order(rules, line, bidder)
        or _read_declaration(rules, line)
        or _read_unit_order(rules, line, phase, bidder)
    )
    if not order:
        raise Unreadable(
            "order", f"{quoted(line)} is not an order. Here one reads like {EXAMPLES[phase]}."
        )
    return order


def check_size(line: str) -> None:
    if len(line) > limits.ORDER_CHARACTERS:
        raise Refusal("limit", f"An order has at most {limits.ORDER_CHARACTERS:,} characters.")


def _with_equals_sign(rules: Rules, line: str) -> str:
    """An order of losses may run on from its space: `OOL: Norway first inf, then arm`."""
    found = _RUN_ON_LOSSES.fullmatch(line)
    if not found:
        return line
    if re.search("[=:]", found[1]):
        return f"OOL {found[1]}"
    words = found[1].split(" ")
    for n in range(1, min(len(words), 6)):
        first = words[n].strip(",.").lower()
        if first in ("first", "lose", "-") or unit_names(rules).whole(first):
            # A count before the first unit is not part of the name, unless it is a zone's number.
            n -= n > 1 and words[n - 1].isdigit() and not is_space(rules, " ".join(words[:n]))
            return f"OOL {' '.join(words[:n])} = {' '.join(words[n:]).removeprefix('- ')}"
    return line


def _read_word_order(rules: Rules, line: str, bidder: str | None) -> Order | None:
    if re.fullmatch(r"end (of )?phase", line, re.I):
        return orders.EndPhase()
    if found := re.fullmatch(r"(?:(.{1,20}) )?resigns?", line, re.I):
        return orders.Resign(read_power(rules, found[1]) if found[1] else None)
    if found := re.fullmatch(r"(?:keep|save) ([0-9]+)(?: ipcs?)?", line, re.I):
        if not bidder:
            raise Refusal(
                "bid", "Cash is kept from a bid only, under a heading such as `Bid Japan:`."
            )
        return orders.Keep(bidder, number(found[1], least=0))
    if found := re.fullmatch(rf"({NUMBER}) ?(?:dice|die|rolls?)(?: (?:for|on) (.+))?", line, re.I):
        named = found[2] and rules.science.method == "named dice"
        return orders.Research(
            number(found[1]), read_technology(rules, found[2]) if named else found[2]
        )
    if found := re.fullmatch(rf"({NUMBER}) ?tokens?(?: (?:for|on) chart ?([0-9]+))?", line, re.I):
        return orders.BuyTokens(number(found[1], least=0), number(found[2]) if found[2] else None)
    if found := re.fullmatch(r"(?:1 )?rockets? (?:from |f/ ?)(.+?) (?:at|to|on) (.+)", line, re.I):
        return orders.Rocket(read_space(rules, found[1]), read_space(rules, found[2]))
    return None


def _read_declaration(rules: Rules, line: str) -> Order | None:
    if found := re.fullmatch(rf"repair ({NUMBER})(?: damage| points?)? (?:in|at) (.+)", line, re.I):
        if rules.raids.effect != "damage":
            raise rules.lacks("factory repair")
        return orders.Repair(number(found[1]), read_space(rules, found[2]))
    if found := re.fullmatch(r"convert (.+?) in (.+)", line, re.I):
        if not rules.conversions:
            raise Refusal("conversion", "No units are converted in this game.")
        return orders.Convert(read_lots(rules, found[1]), read_space(rules, found[2]))
    if found := re.fullmatch(r"oil (?:is )?paid by (.+)", line, re.I):
        names = filter(str.strip, re.split(r"(?i),| and | then ", found[1]))
        return orders.PayOil(tuple(dict.fromkeys(read_power(rules, name) for name in names)))
    if found := re.fullmatch(r"([\w-]+) (goes first|is consulted|is ready)", line, re.I):
        return _ABOUT_A_POWER[found[2].lower()](read_power(rules, found[1]))
    return None


def _read_unit_order(rules: Rules, line: str, phase: Phase, bidder: str | None) -> Order | None:
    units, keyword, rest = _cut(with_plain_directions(line), "from|in|at|to")
    if keyword == "from":
        return _read_move(rules, units, rest)
    if keyword in ("in", "at") or (keyword and phase in (Phase.BID, Phase.PLACING)):
        space, _, factory = _cut(rest, "from")
        space, _, zone = _cut(space, "on|facing")
        lots = _facing(rules, _new_units(rules, units), zone)
        if bidder and not factory:
            return orders.Bid(bidder, lots, read_space(rules, space))
        built_by = read_space(rules, factory) if factory else None
        return orders.Place(lots, read_space(rules, space), built_by)
    if not keyword and (
        phase is Phase.PURCHASES or (phase is Phase.RESEARCH and line[:1].isdigit())
    ):
        return orders.Purchase(_new_units(rules, units))
    return None


def _read_move(rules: Rules, units: str, rest: str) -> Order | None:
    rest, using = _with_pins(rest)
    raid = re.search(r"(?i),? \(?(bombing|sbr|escorting)\)?(?= via |$)", rest)
    rest = rest[: raid.start()] + rest[raid.end() :] if raid else rest
    origin, keyword, destination = _cut(rest, "to")
    if not keyword:
        return None
    origin, _, early = _cut(origin, "via")
    destination, _, late = _cut(destination, "via")
    lots = read_lots(rules, units)
    stops = [name for name in re.split(r"(?i),| and | to ", f"{early},{late}") if name.strip()]
    if len(stops) > limits.WAYPOINTS:
        raise Refusal("limit", f"`via` names at most {limits.WAYPOINTS} spaces.")
    return orders.Move(
        lots,
        read_space(rules, origin),
        read_space(rules, destination),
        tuple(read_space(rules, name) for name in stops),
        mission="" if not raid else "escorting" if raid[1].lower() == "escorting" else "bombing",
        using=using,
    )


def _new_units(rules: Rules, text: str) -> tuple[Lot, ...]:
    lots = read_lots(rules, text)
    if any(lot.cargo or lot.damaged or lot.power for lot in lots):
        raise Refusal(
            "new-units",
            "New units are the buyer's own, whole, and never placed aboard a transport.",
        )
    return lots


def _facing(rules: Rules, lots: tuple[Lot, ...], zone: str) -> tuple[Lot, ...]:
    if not zone:
        return lots
    if not any(rules.units[lot.kind].annex for lot in lots):
        raise Unreadable("order", "New units go in one space, as in `3 inf in Caucasus`.")
    facing = read_space(rules, zone)
    return tuple(
        replace(lot, facing=facing) if rules.units[lot.kind].annex else lot for lot in lots
    )


def _read_instruction(rules: Rules, line: str, phase: Phase) -> Order | None:
    where, colon, what = line.partition(":")
    if not colon or re.match(r"(?i)o\.?o\.?l", line):
        return None
    if phase is not Phase.COMBAT and not is_space(rules, where):
        raise no_such("heading", where, [known.heading for known in Phase])
    space = read_space(rules, where)
    power, what = split_power(rules, what.strip())
    order = _read_choice(rules, space, what, power)
    order = order or (None if power else _read_attackers_choice(rules, space, what))
    if not order:
        raise Unreadable(
            "order",
            f"{quoted(what)} is not an instruction for a battle. Try `retreat after round 2`, "
            "`retreat with 3 units left`, `submerge after round 1`, "
            "`OOL = inf, art, arm` or `no bombardment`.",
        )
    return order


def _read_choice(rules: Rules, space: str, what: str, power: str | None) -> Order | None:
    """What either side may say."""
    if found := re.fullmatch(rf"{OOL} ?[=:]? ?(.+)", what, re.I):
        return orders.LossOrder(space, read_mentions(rules, found[1]), power)
    if re.fullmatch(r"chooses? losses(?: each round)?", what, re.I):
        return orders.LossOrder(space, None, power)
    if found := re.fullmatch(r"loses? (.+)", what, re.I):
        units, using = _with_pins(found[1])
        return orders.Lose(space, read_lots(rules, units), using, power)
    if found := re.fullmatch(r"(?:lands? fighters|fighters land) in (.+)", what, re.I):
        return orders.Divert(space, read_space(rules, found[1]), power)
    if found := re.fullmatch(rf"intercepts? with ({NUMBER}) (?:ftr|fighter)s?", what, re.I):
        return orders.Intercept(space, number(found[1], least=0), power)
    if found := re.fullmatch(r"intercepts? with (.+)", what, re.I):
        lots = read_interceptors(rules, found[1])
        return orders.Intercept(space, sum(lot.count for lot in lots), power, lots)
    return _read_staying_or_going(rules, space, what[: limits.SHORT_ORDER_CHARACTERS], power)


def _read_staying_or_going(rules: Rules, space: str, what: str, power: str | None) -> Order | None:
    if found := _SUBMERGE.fullmatch(what):
        whose, units = split_power(rules, found["units"] or found["before"] or "")
        return orders.Submerge(space, _round(found), _submarines(rules, units), power, whose)
    if found := _WITHDRAW.fullmatch(what):
        count, to = (
            _submarines(rules, found["units"] or found["before"]),
            found["to"] or found["first"],
        )
        return orders.Withdraw(space, _round(found), count, to and read_space(rules, to), power)
    if found := _FIGHT.fullmatch(what):
        if found["round"]:
            return orders.FightOn(space, _round(found), power)
        if power or found["on"]:
            return orders.FightOn(space, None, power)
        return orders.Fight(space, to_the_end=bool(found["end"]))
    return None


def _read_attackers_choice(rules: Rules, space: str, what: str) -> Order | None:
    if retreat := read_retreat(rules, space, what):
        return retreat
    if what.lower() in ("attack", "ignore"):
        return orders.Engage(space, attack=what.lower() == "attack")
    if re.fullmatch(r"(?:no|don't|do not) bombard(?:ment)?", what, re.I):
        return orders.Bombard(space)
    if found := re.fullmatch(r"bombard (?:with |w/ ?)(.+)", what, re.I):
        ships, _, zone = _cut(found[1], "from|in|f/")
        return orders.Bombard(
            space, read_lots(rules, ships), read_space(rules, zone) if zone else None
        )
    return None


def _round(found: re.Match[str]) -> int:
    """How many rounds come first."""
    before = found["when"].lower() == "before"
    return number(found["round"], limits.CASH, least=int(before)) - before


def _submarines(rules: Rules, text: str | None) -> int | None:
    """How many; None for all."""
    found = re.fullmatch(rf"(?:all ?)?({NUMBER})? ?(.*)", text or "", re.I)
    assert found
    if found[2] and not rules.units[read_kind(rules, found[2])].submarine:
        raise Refusal("combat-submarines", "Only submarines submerge or withdraw.")
    return number(found[1]) if found[1] else None


def _with_pins(text: str) -> tuple[str, tuple[Pin, ...]]:
    text, keyword, pins = _cut(text, "using")
    return text, read_pins(pins) if keyword else ()


def _cut(text: str, keywords: str) -> tuple[str, str, str]:
    """Like `str.partition`, at the first of some words."""
    found = re.search(rf"(?i),? ({keywords}) ", text)
    if not found:
        return text, "", ""
    return text[: found.start()], found[1].lower(), text[found.end() :]
