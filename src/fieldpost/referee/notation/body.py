"""The body of a record: headings, and the orders under them."""

import re
from collections.abc import Iterable, Iterator
from typing import cast

from fieldpost.dice import renewal
from fieldpost.dice.verifiable import Roll
from fieldpost.referee import limits
from fieldpost.referee.notation import headings, remarks, statements
from fieldpost.referee.notation.claims import Claim, Remark
from fieldpost.referee.notation.house_lines import house_heading, house_line, needing_a_rule
from fieldpost.referee.notation.items import Done, Item, Line, Pause, Section, Standing, TurnHeading
from fieldpost.referee.notation.names import no_such, number, read_power
from fieldpost.referee.notation.order_lines import check_size, read_order
from fieldpost.referee.notation.parts import LastPart, in_playing_order
from fieldpost.referee.notation.seals import read_seal
from fieldpost.referee.notation.spelling import Forgiving, note
from fieldpost.referee.notation.statements import Listing, ListingReader
from fieldpost.referee.notation.targets import TargetReader
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.orders import Move
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

__all__ = ["BodyReader", "Done", "Item", "Line", "Pause", "Section", "Standing", "TurnHeading"]

_PROOF = re.compile(r"(?i:(roll \d+:)|(signature:|chain secret:))|Seal \d")
_WORD = re.compile(r"(done|end turn|pause)[.!]?", re.I)
_NOTHING = re.compile(r"(none|nothing|nil|n/a|[-=_*]+)\.?", re.I)
_ORDER_IN_A_LIST = re.compile(
    r"(?:w/ ?)?[0-9]+ ?[a-z][^:]* (?:from |f/)|o\.?o\.?l\b|contact me|cancel "
    r"|.*\b(?:retreat|submerges?|withdraws?|intercepts?|lands? in|will defend|resigns?)\b",
    re.I,
)


def check_length(lines: int, line: int) -> None:
    if lines > limits.TURN_LINES:
        message = f"The head and each turn have at most {limits.TURN_LINES:,} lines."
        raise Refusal("limit", message, line=line)


class BodyReader:
    """Remembers the headings that the next line stands under."""

    def __init__(self, rules: Rules, phase: Phase, bidder: str | None = None) -> None:
        self._rules = rules
        self._mover: str | None = None
        self._game: int | None = None
        self._listing: ListingReader | None = None
        self._enter(phase, bidder)

    def read(
        self, lines: Iterable[tuple[int, str]], *, exported: bool = False, onward: bool = False
    ) -> Iterator[Line]:
        """Stops after the first line that is refused, unless it is to go `onward`.

        An export is read strictly, and its turns may be of any length. A written turn is read as
        people write them, and comes in the order in which it is played.
        """
        read = self._lines(lines, exported, onward)
        for line in read if exported else in_playing_order(read, self._phase):
            yield line
            if isinstance(line.item, Refusal) and not onward:
                return

    def _lines(
        self, lines: Iterable[tuple[int, str]], exported: bool, onward: bool
    ) -> Iterator[Line]:
        line, in_turn, faults = 1, 0, 0
        try:
            for line, text in lines:
                in_turn += not exported
                check_length(in_turn, line)
                items, notes = self._exact(text) if exported else self._as_written(text)
                for item in items:
                    in_turn *= not isinstance(item, TurnHeading)
                    if isinstance(item, Refusal):
                        item.line = line
                    yield Line(line, item, notes)
                    notes = ()
                faults += bool(items) and isinstance(items[-1], Refusal)
                if faults == (limits.FAULTY_LINES if onward else 1):
                    return
        except Refusal as refusal:
            refusal.line = refusal.line or line
            yield Line(refusal.line, refusal)

    def _exact(self, text: str) -> tuple[list[Item], tuple[str, ...]]:
        items: list[Item] = []
        try:
            if not self._proof(text, items):
                rest = self._heading(text, items)
                items += self._order(text if rest is None else rest)
        except Refusal as refusal:
            items.append(refusal)
        return items, ()

    def _as_written(self, text: str) -> tuple[list[Item], tuple[str, ...]]:
        items: list[Item] = []
        with Forgiving() as notes:
            try:
                if not self._proof(text, items):
                    check_size(text)
                    words, asides = remarks.without_remarks(remarks.tidy(text))
                    self._written(words, asides, items, numbered=text[0].isdigit())
                    remarks.point_out(asides)
            except Refusal as refusal:
                items.append(refusal)
        return items or [Remark()] * bool(notes), tuple(dict.fromkeys(notes))

    def _written(self, text: str, asides: list[str], items: list[Item], numbered: bool) -> None:
        rest = self._club_heading(text, items)
        if rest is None:
            rest = self._heading(text, items)
            self._prose_may_follow |= numbered and items == [Section(Phase.COMBAT)]
        try:
            items += self._content(text if rest is None else rest, asides)
        except Refusal as refusal:
            misspelt = rest is None and isinstance(refusal, Unreadable)
            if misspelt and (heading := headings.respelt(text)):
                self._written(heading, asides, items, numbered)
            else:
                self._skip(text if rest is None else rest, refusal)

    def _proof(self, text: str, items: list[Item]) -> bool:
        if renewal.OPENING.match(text):
            items.append(renewal.Renewal.read(text))
            return True
        found = _PROOF.match(text)
        if found and not found[2]:
            items.append(Roll.read(text) if found[1] else read_seal(text))
        return bool(found)

    def _heading(self, text: str, items: list[Item]) -> str | None:
        """Take a heading, and give what stands after it. None if the line is no heading."""
        if word := _WORD.fullmatch(text):
            items.append(Pause() if word[1].lower() == "pause" else Done())
            self._listing, self._targets = None, TargetReader(self._rules)
            return ""
        if found := headings.SECTION.fullmatch(text):
            phase = next((phase for phase in headings.SECTIONS if found[phase.name]), None)
            self._enter(phase or self._phase)
            self._declaring = not phase
            items.append(Section(phase or Phase.RESEARCH, part="" if phase else "Declare"))
            return found["rest"] or ""
        name, _, rest = text.partition(":")
        if added := house_heading(self._rules, name):
            self._enter(added.phase)
            self._section = added.name
            items.append(Section(added.phase, part=added.name, after_battles=added.after_battles))
            return rest.strip()
        if found := headings.OWNED.fullmatch(text):
            power = self._power(found[2])
            if found[1].lower() == "bid":
                self._enter(Phase.BID, bidder=power)
            else:
                self._enter(Phase.INCOME, standing_for=power)
            return found[3] or ""
        if found := headings.TURN.fullmatch(text):
            self._enter(Phase.RESEARCH)
            self._mover = self._power(found["power"])
            game, self._game = int(found["game"]) if found["game"] else self._game, None
            items.append(TurnHeading(self._mover, number(found["round"]), game))
            return ""
        return None

    def _power(self, name: str) -> str:
        try:
            return read_power(self._rules, name)
        except Unreadable as unread:
            raise needing_a_rule(self._rules, name, unread) from None

    def _club_heading(self, text: str, items: list[Item]) -> str | None:
        """The same for the headings that only mailed turns have."""
        if found := headings.PART.fullmatch(text):
            if found["first"] or found["last"]:
                self._enter(self._phase)
                items += [LastPart()] if found["last"] else []
            else:
                self._enter(Phase.COMBAT)
                items.append(Section(Phase.COMBAT))
            self._prose_may_follow = True
            return ""
        if found := headings.LISTING.fullmatch(text):
            listing = cast(Listing, next(name for name, it in found.groupdict().items() if it))
            self._enter(Phase.NONCOMBAT if self._phase.before(Phase.NONCOMBAT) else self._phase)
            self._listing = ListingReader(self._rules, listing, self._mover)
            items.append(Section(self._phase, implied=True))
            return found["rest"] or ""
        if found := headings.GAME.fullmatch(text):
            self._game = int(found["game"])
            return ""
        return None

    def _enter(
        self, phase: Phase, bidder: str | None = None, standing_for: str | None = None
    ) -> None:
        self._phase, self._bidder, self._standing_for = phase, bidder, standing_for
        self._declaring = self._prose_may_follow = False
        self._section = ""
        self._listing = None
        self._targets = TargetReader(self._rules)

    def _content(self, text: str, asides: list[str]) -> list[Item]:
        if not text or _NOTHING.fullmatch(text):
            return []
        if remarks.is_aside(text):
            note(f"{quoted(text)} was skipped: it is no order.")
            return []
        if figures := statements.read_figure(self._rules, text, self._mover):
            return [*figures]
        if self._listing and not _ORDER_IN_A_LIST.match(text):
            return [*self._listing.read(text)]
        sums: list[Claim] = []
        if self._phase is Phase.PURCHASES:
            text, sums = statements.without_sums(text)
        attacking = self._phase is Phase.COMBAT_MOVEMENT
        ordinary = attacking and not house_line(self._rules, text, self._phase)
        try:
            attack = self._targets.read(text, asides) if ordinary else None
        except Unreadable as unread:
            raise needing_a_rule(self._rules, text, unread) from None
        if attack is not None:
            return [*attack]
        orders = self._order(text)
        if orders and isinstance(orders[0], Move):
            self._targets.follow(orders[0])
        return [*orders, *sums]

    def _skip(self, text: str, refusal: Refusal) -> None:
        """Pass over a line that was not understood, but only where no order can be lost by it."""
        if self._listing and not _ORDER_IN_A_LIST.match(text):
            note(f"{quoted(text)} was skipped, and not checked. {refusal.message}")
        elif self._prose_may_follow and remarks.is_prose(self._rules, text):
            note(f"{quoted(text)} was skipped: it is no order.")
        else:
            raise refusal

    def _order(self, text: str) -> list[Item]:
        if not text or _NOTHING.fullmatch(text):
            return []
        if text.endswith(":") and text.count(":") == 1:
            added = (line.heading.name for line in self._rules.order_lines)
            known = list(dict.fromkeys((*(phase.heading for phase in headings.SECTIONS), *added)))
            raise needing_a_rule(self._rules, text, no_such("heading", text[:-1], known))
        if self._declaring and not self._rules.house and not text.lower().startswith("convert "):
            refusal = needing_a_rule(self._rules, text, Unreadable("order", ""))
            lacking = self._rules.lacks("such line under `Declare:`")
            raise lacking if isinstance(refusal, Unreadable) else refusal
        orders = (
            read_order(self._rules, line, self._phase, self._bidder, self._section)
            for line in self._apart(text)
        )
        return [
            Standing(self._standing_for, o) if isinstance(o, StandingOrder) else o for o in orders
        ]

    def _apart(self, text: str) -> list[str]:
        """A list of purchases may hold house rules' lines among its units."""
        if self._phase not in (Phase.RESEARCH, Phase.PURCHASES) or "," not in text:
            return [text]
        pieces = [piece.strip() for piece in text.split(",")]
        lines = [line for line in self._rules.order_lines if not line.heading.is_new]
        own = [piece for piece in pieces if any(line.fits(piece) for line in lines)]
        units = ", ".join(piece for piece in pieces if piece not in own)
        if units and self._phase is Phase.RESEARCH:
            return [text]
        return [*filter(None, [units]), *own] if own else [text]
