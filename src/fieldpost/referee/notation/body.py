"""The body of a record: headings, and the orders under them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fieldpost.dice.verifiable import Roll
from fieldpost.referee import limits
from fieldpost.referee.notation.claims import Claim
from fieldpost.referee.notation.names import POWER_NAMES, no_such, number, read_power
from fieldpost.referee.notation.order_lines import read_order
from fieldpost.referee.notation.seals import Opened, Sealed, read_seal
from fieldpost.referee.orders import Order
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal

_SECTIONS = {
    Phase.RESEARCH: r"research|tech rolls?",
    Phase.PURCHASES: r"purchases?|buys?",
    Phase.COMBAT_MOVEMENT: r"combat[ -]?move(?:s|ments?)?|cms?",
    Phase.COMBAT: r"combats?|battles?",
    Phase.NONCOMBAT: r"non[ -]?combat(?:[ -]?move(?:s|ments?)?)?|ncms?",
    Phase.PLACING: r"placing|place(?:ments?| units)?|mobili[sz]e",
    Phase.INCOME: r"(?:special|secret) (?:instructions?|orders?)",
}
_SECTION = re.compile(
    "(?:"
    + "|".join(f"(?P<{phase.name}>{words})" for phase, words in _SECTIONS.items())
    + r"|(?P<declare>declare))(?: ?: ?(?P<rest>.*))?",
    re.I,
)
_TURN = re.compile(r"(?:game \d+,? )?([^:]{2,20}?),? (?:turn|round) ?([0-9]+)[:.]?", re.I)
_OWNED = re.compile(r"(bid|standing orders?)(?: for)? ([^:]{2,20}?)(?: ?: ?(.*))?", re.I)


@dataclass(frozen=True)
class TurnHeading:
    power: str
    round: int


@dataclass(frozen=True)
class Section:
    phase: Phase


@dataclass(frozen=True)
class Standing:
    power: str | None
    """None for the power whose turn it is."""
    order: StandingOrder


class Done:
    pass


class Pause:
    """The game stops here, with its phase still open."""


Item = (
    Order
    | Standing
    | TurnHeading
    | Section
    | Done
    | Pause
    | Roll
    | Sealed
    | Opened
    | Claim
    | Refusal
)
"""A line that cannot be read is an item too: an earlier one may turn out to be illegal first."""


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    item: Item
    notes: tuple[str, ...] = ()
    """What was taken for granted in reading it, such as the meaning of a misspelt name."""


def begins_body(text: str) -> bool:
    turn = _TURN.fullmatch(text)
    if turn and POWER_NAMES.candidates(turn[1]):
        return True
    owned = _OWNED.fullmatch(text)
    bid = owned and owned[1].lower() == "bid" and owned[2].lower() != "value"
    return bool(
        bid
        or _SECTION.fullmatch(text)
        or re.fullmatch(r"(?i)pause|done|seal \d+: .*|\w+ resigns", text)
    )


def check_length(lines: int, line: int) -> None:
    if lines > limits.TURN_LINES:
        message = f"The head and each turn have at most {limits.TURN_LINES:,} lines."
        raise Refusal("limit", message, line=line)


class BodyReader:
    """Remembers the headings that the next line stands under."""

    def __init__(self, rules: Rules, phase: Phase, bidder: str | None = None) -> None:
        self._rules, self._phase, self._bidder = rules, phase, bidder
        self._standing_for: str | None = None
        self._declaring = False

    def read(
        self, lines: Iterable[tuple[int, str]], *, exported: bool = False, onward: bool = False
    ) -> Iterator[Line]:
        """Stops after the first line that is refused, unless it is to go `onward`.

        An export's turns may be of any length.
        """
        line, in_turn = 1, 0
        try:
            for line, text in lines:
                in_turn += not exported
                check_length(in_turn, line)
                try:
                    for item in self._items(text):
                        in_turn *= not isinstance(item, TurnHeading)
                        yield Line(line, item)
                except Refusal as refusal:
                    if not onward:
                        raise
                    refusal.line = line
                    yield Line(line, refusal)
        except Refusal as refusal:
            refusal.line = refusal.line or line
            yield Line(refusal.line, refusal)

    def _items(self, text: str) -> Iterator[Item]:
        if re.match(r"(?i)roll \d+:", text):
            yield Roll.read(text)
        elif re.match(r"Seal \d", text):
            yield read_seal(text)
        elif word := re.fullmatch(r"(?i)(done|end turn|pause)[.!]?", text):
            yield Pause() if word[1].lower() == "pause" else Done()
        elif found := _SECTION.fullmatch(text):
            phase = next((phase for phase in _SECTIONS if found[phase.name]), None)
            self._enter(phase or self._phase)
            self._declaring = not phase
            yield Section(phase or Phase.RESEARCH)
            yield from self._order(found["rest"])
        elif found := _OWNED.fullmatch(text):
            power = read_power(self._rules, found[2])
            if found[1].lower() == "bid":
                self._enter(Phase.BID, bidder=power)
            else:
                self._enter(Phase.INCOME, standing_for=power)
            yield from self._order(found[3])
        elif (found := _TURN.fullmatch(text)) and not re.search(r"(?i)\b(after|before)$", found[1]):
            self._enter(Phase.RESEARCH)
            yield TurnHeading(read_power(self._rules, found[1]), number(found[2]))
        elif text.endswith(":") and text.count(":") == 1:
            raise no_such("heading", text[:-1], [phase.heading for phase in _SECTIONS])
        elif not re.match(r"(?i)signature:", text):
            yield from self._order(text)

    def _enter(
        self, phase: Phase, bidder: str | None = None, standing_for: str | None = None
    ) -> None:
        self._phase, self._bidder, self._standing_for = phase, bidder, standing_for
        self._declaring = False

    def _order(self, text: str | None) -> Iterator[Item]:
        if not text or re.fullmatch(r"(?i)(none|nothing|nil|n/a|-+)\.?", text):
            return
        if self._declaring and not text.lower().startswith("convert "):
            raise self._rules.lacks("such line under `Declare:`")
        order = read_order(self._rules, text, self._phase, self._bidder)
        yield Standing(self._standing_for, order) if isinstance(order, StandingOrder) else order
