"""The lines of a hand-written turn that give no order: totals, results and closing lists."""

import re
from typing import Literal

from fieldpost.referee import limits
from fieldpost.referee.notation import claims
from fieldpost.referee.notation.armies import read_lots
from fieldpost.referee.notation.claims import Claim
from fieldpost.referee.notation.names import is_space, names_a_space, read_power, read_space
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Unreadable

Listing = Literal["results", "units", "territories", "cash"]

_CASH = r"\$? ?([0-9]{1,9})(?: ?(?:ipc'?s?|\$))?"
_IS = r"(?: ?[:=] ?| is | )?"
_BUYING_POWER = re.compile(rf"(?:buying power|cash to spend|starting cash){_IS}{_CASH}\.?", re.I)
_SUM = re.compile(
    rf"(?:^|[,;.] ?| )(?:(total(?: price| cost)?|price|cost|spent|=)"
    rf"|(?:cash|ipcs?|money) (?:left|remaining)|remaining|saved?|left){_IS}{_CASH}(?=[,;. ]|$)\.?",
    re.I,
)
_COLLECTS = re.compile(
    rf"(?:([a-z. ]{{2,20}}) )??(?:collect(?:s|ed)?(?: income)?|income){_IS}{_CASH}"
    rf"(?: ?[,/;] ?(?:total|cash(?: in hands?)?|(?:income )?in hands?)?{_IS}{_CASH}"
    r"(?: in hands?)?)?\.?",
    re.I,
)
_TREASURY = re.compile(rf"([a-z. ]{{2,20}}?){_IS}(?:{_CASH} ?/ ?)?{_CASH}\.?", re.I)
_OVER_TO = re.compile(r"over to ([a-z. ]{2,20}?)(?:[ -]+(?:turn |round )?([0-9]{1,3}))?[.!]*", re.I)
_RESULT = re.compile(
    r"(?:(?P<space>.{1,40}?)(?:[.:,]| -)? )??(?:is |was )?"
    r"(?P<verdict>not taken|taken|captured|won|cleared|held)(?: by (?:the )?(?P<by>[a-z. ]+?))?"
    r"(?:,? (?:with\b|w/):? ?(?P<units>.*?))?[.!]?",
    re.I | re.A,
)
_VERDICTS: dict[str, Literal["taken", "cleared", "held"]] = {
    **dict.fromkeys(("taken", "captured", "won"), "taken"),
    **dict.fromkeys(("held", "not taken"), "held"),
    "cleared": "cleared",
}


def read_units(rules: Rules, text: str) -> tuple[Lot, ...]:
    text = re.sub(r"(?i) (?:left|remaining)$", "", text.strip(" .,;"))
    if re.fullmatch(r"(?i)none|nothing|empty|undefended|nil|0|-", text):
        return ()
    return read_lots(rules, text)


def read_figure(rules: Rules, text: str, mover: str | None) -> list[Claim]:
    """A line that is one of the turn's figures, wherever it stands."""
    if found := _BUYING_POWER.fullmatch(text):
        return [claims.BuyingPower(int(found[1]))]
    if found := _COLLECTS.fullmatch(text):
        power = read_power(rules, found[1]) if found[1] else mover
        in_hand = [claims.Treasury(power, None, int(found[3]))] if found[3] else []
        return [claims.Collects(power, int(found[2])), *in_hand]
    if found := _OVER_TO.fullmatch(text):
        return [claims.NextUp(read_power(rules, found[1]), int(found[2]) if found[2] else None)]
    return []


def without_sums(text: str) -> tuple[str, list[Claim]]:
    """A line of purchases without its price and the cash left, and those."""
    sums: list[Claim] = [
        claims.Price(int(found[2])) if found[1] else claims.CashLeft(int(found[2]))
        for found in _SUM.finditer(text)
    ]
    return (_SUM.sub("", text).strip(" ,;") if sums else text), sums


class ListingReader:
    """Reads the lines under `Result:`, `Units on board:` and the like, which may be broken."""

    def __init__(self, rules: Rules, listing: Listing, mover: str | None) -> None:
        self._rules, self._listing, self._mover = rules, listing, mover
        self._space: str | None = None
        self._attacking: bool | None = None

    def read(self, text: str) -> list[Claim]:
        """Raises a `Refusal` for a line that is no such entry."""
        space, attacking = self._space, self._attacking
        self._space = self._attacking = None  # What follows a bad line belongs to no space.
        if self._listing == "territories":
            names = filter(str.strip, re.split(r"[,;&]| and ", text))
            return [claims.Controls(self._mover, read_space(self._rules, name)) for name in names]
        if self._listing == "units":
            return self._units(text, space)
        if self._listing == "results" and len(text) <= limits.SHORT_ORDER_CHARACTERS:
            return self._result(text, space, attacking)
        if self._listing == "cash" and (found := _TREASURY.fullmatch(text)):
            power = read_power(self._rules, found[1])
            return [claims.Treasury(power, int(found[2]) if found[2] else None, int(found[3]))]
        raise Unreadable("order", "It reads like none of the entries of its list.")

    def _units(self, text: str, space: str | None) -> list[Claim]:
        where, colon, units = re.sub(r" [-=] ", ": ", text, count=1).partition(":")
        if not colon:
            units, colon, where = text.partition(" in ")
        self._space = read_space(self._rules, where) if colon or not space else space
        return [claims.OnBoard(self._space, read_units(self._rules, units))] if units else []

    def _result(self, text: str, space: str | None, attacking: bool | None) -> list[Claim]:
        rules, found = self._rules, _RESULT.fullmatch(text)
        said: list[Claim] = []
        if found and (found["space"] or space):
            space = read_space(rules, found["space"] or space or "")
            verdict = _VERDICTS[found["verdict"].lower()]
            attacking, units = verdict != "held", found["units"]
            said.append(claims.Outcome(space, verdict))
        elif space and attacking is not None and not names_a_space(rules, text):
            units = re.sub(r"(?i)^(?:with\b|w/) ?", "", text)
        elif is_space(rules, text):
            self._space = read_space(rules, text)
            return []
        else:
            raise Unreadable("order", "A result reads `Norway taken with 2 inf`, or `Norway held`.")
        if units:
            said.append(claims.Survivors(space, read_units(rules, units), attacking))
        self._space, self._attacking = space, attacking
        return said
