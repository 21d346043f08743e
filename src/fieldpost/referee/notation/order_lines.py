"""One line of text to one order. Its shape alone says which kind of order it is."""

import re

from fieldpost.referee import limits, orders
from fieldpost.referee.notation.armies import read_lots, read_mentions, read_pins
from fieldpost.referee.notation.names import (
    NUMBER,
    number,
    read_kind,
    read_power,
    read_space,
    read_technology,
    split_power,
)
from fieldpost.referee.notation.other_editions import lacking_feature
from fieldpost.referee.notation.standing_lines import read_standing_order
from fieldpost.referee.notation.text import quoted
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

_ROUND = rf"(?P<when>after|before) (?:round|r) ?(?P<round>{NUMBER})"
_RETREAT = re.compile(rf"retreats?(?: to (?P<first>.+?))? {_ROUND}(?:,? to (?P<to>.+))?", re.I)
_SUBMERGE = re.compile(rf"(?:subs? )?submerges?(?: (?P<units>.+?))? {_ROUND}", re.I)
_FIGHT = re.compile(rf"fights?(?P<on> on)?(?: {_ROUND}|(?P<end> to the end))?", re.I)


def read_order(
    rules: Rules, line: str, phase: Phase, bidder: str | None = None
) -> Order | StandingOrder:
    """`phase` only settles what a bare list of units means, and which example a hint shows."""
    if len(line) > limits.ORDER_CHARACTERS:
        raise Refusal("limit", f"An order has at most {limits.ORDER_CHARACTERS:,} characters.")
    line = re.sub(r"^(?:\d{1,3}[.)] |[-*] |w/ ?)", "", line, flags=re.I).rstrip(" ,;")
    line = re.sub(r"(?<![A-Z]\.[A-Z])\.$", "", line)
    if feature := lacking_feature(line):
        raise Refusal("edition", f"{rules.title} has no {feature}.")
    if standing := read_standing_order(rules, line):
        if phase is Phase.COMBAT and standing.kind == "losses" and standing.space:
            return orders.LossOrder(standing.space, standing.mentions)
        return standing
    order = (
        _read_instruction(rules, line)
        or _read_word_order(rules, line, bidder)
        or _read_unit_order(rules, line, phase, bidder)
    )
    if not order:
        raise Unreadable(
            "order", f"{quoted(line)} is not an order. Here one reads like {EXAMPLES[phase]}."
        )
    return order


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
        if not found[2]:
            known = ", ".join(rules.technologies)
            raise Refusal("research", f"Name the advance, as in `2 dice for rockets`: {known}.")
        return orders.Research(number(found[1]), read_technology(rules, found[2]))
    if found := re.fullmatch(r"(?:1 )?rockets? (?:from |f/ ?)(.+?) (?:at|to|on) (.+)", line, re.I):
        return orders.Rocket(read_space(rules, found[1]), read_space(rules, found[2]))
    return None


def _read_unit_order(rules: Rules, line: str, phase: Phase, bidder: str | None) -> Order | None:
    line = re.sub(r"(?i) ?\bf/ ?", " from ", line)
    line = re.sub(r" ?[-=]?> ?", " to ", line)
    units, keyword, rest = _cut(line, "from|in|at|to")
    if keyword == "from":
        return _read_move(rules, units, rest)
    if keyword in ("in", "at") or (keyword and phase in (Phase.BID, Phase.PLACING)):
        space, _, factory = _cut(rest, "from")
        if bidder and not factory:
            return orders.Bid(bidder, _new_units(rules, units), read_space(rules, space))
        built_by = read_space(rules, factory) if factory else None
        return orders.Place(_new_units(rules, units), read_space(rules, space), built_by)
    if not keyword and phase is Phase.PURCHASES:
        return orders.Purchase(_new_units(rules, units))
    return None


def _read_move(rules: Rules, units: str, rest: str) -> Order | None:
    rest, using = _with_pins(rest)
    raid = re.search(r"(?i),? \(?(bombing|sbr)\)?(?= via |$)", rest)
    rest = rest[: raid.start()] + rest[raid.end() :] if raid else rest
    origin, keyword, destination = _cut(rest, "to")
    if not keyword:
        return None
    origin, _, early = _cut(origin, "via")
    destination, _, late = _cut(destination, "via")
    lots = read_lots(rules, units)
    stops = [name for name in re.split(r"(?i),| and | to ", f"{early},{late}") if name.strip()]
    return orders.Move(
        lots,
        read_space(rules, origin),
        read_space(rules, destination),
        tuple(read_space(rules, name) for name in stops),
        bombing=bool(raid),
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


def _read_instruction(rules: Rules, line: str) -> Order | None:
    where, colon, what = line.partition(":")
    if not colon or re.match(r"(?i)o\.?o\.?l", line):
        return None
    space = read_space(rules, where)
    power, what = split_power(rules, what.strip())
    order = _read_choice(rules, space, what, power)
    order = order or (None if power else _read_attackers_choice(rules, space, what))
    if not order:
        raise Unreadable(
            "order",
            f"{quoted(what)} is not an instruction for a battle. Try `retreat after round 2`, "
            "`submerge after round 1`, `OOL = inf, art, arm` or `no bombardment`.",
        )
    return order


def _read_choice(rules: Rules, space: str, what: str, power: str | None) -> Order | None:
    """What either side may say."""
    if found := re.fullmatch(r"(?:o\.?o\.?l\.?|order of loss(?:es)?) ?[=:]? ?(.+)", what, re.I):
        return orders.LossOrder(space, read_mentions(rules, found[1]), power)
    if re.fullmatch(r"chooses? losses(?: each round)?", what, re.I):
        return orders.LossOrder(space, None, power)
    if found := re.fullmatch(r"loses? (.+)", what, re.I):
        units, using = _with_pins(found[1])
        return orders.Lose(space, read_lots(rules, units), using, power)
    if found := re.fullmatch(r"(?:lands? fighters|fighters land) in (.+)", what, re.I):
        return orders.Divert(space, read_space(rules, found[1]), power)
    if found := _SUBMERGE.fullmatch(what):
        count = _submarines(rules, found["units"])
        return orders.Submerge(space, _round(found, "submerge"), count, power)
    if found := _FIGHT.fullmatch(what):
        if found["round"]:
            return orders.FightOn(space, _round(found, "fight on"), power)
        if power or found["on"]:
            return orders.FightOn(space, None, power)
        return orders.Fight(space, to_the_end=bool(found["end"]))
    return None


def _read_attackers_choice(rules: Rules, space: str, what: str) -> Order | None:
    if found := _RETREAT.fullmatch(what):
        to = found["to"] or found["first"]
        return orders.Retreat(space, _round(found, "retreat"), to and read_space(rules, to))
    if re.fullmatch(r"(?:no|don't|do not) bombard(?:ment)?", what, re.I):
        return orders.Bombard(space)
    if found := re.fullmatch(r"bombard (?:with |w/ ?)(.+)", what, re.I):
        ships, _, zone = _cut(found[1], "from|in|f/")
        return orders.Bombard(
            space, read_lots(rules, ships), read_space(rules, zone) if zone else None
        )
    return None


def _round(found: re.Match[str], verb: str) -> int:
    after = number(found["round"], limits.CASH, least=0) - (found["when"].lower() == "before")
    if after < 1:
        raise Refusal(
            "combat-round", f"Units {verb} only after a full round: `{verb} after round 1`."
        )
    return after


def _submarines(rules: Rules, text: str | None) -> int | None:
    """How many; None for all."""
    found = re.fullmatch(rf"(?:all ?)?({NUMBER})? ?(.*)", text or "", re.I)
    assert found
    if found[2] and not rules.units[read_kind(rules, found[2])].submarine:
        raise Refusal("combat-submerge", "Only submarines submerge.")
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
