"""Corrections in an exported record. docs/corrections.md gives their form."""

import re
from collections.abc import Iterable, Iterator

from fieldpost.referee import limits
from fieldpost.referee.notation.body import BodyReader
from fieldpost.referee.notation.items import (
    Bookmark,
    Correction,
    Edit,
    Line,
    Reroll,
    Section,
    TakeBack,
    TurnHeading,
)
from fieldpost.referee.orders import Order
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

OPENING = re.compile(r"Correction ([0-9]{1,9}): (.*)")
_BACK = re.compile(
    r"(?:re-roll from round (?P<round>[1-9][0-9]{0,3}), and )?"
    r"take back (?P<lines>[1-9][0-9]{0,5}) lines?"
)
_EDIT, _CHANGE = "edit the position", "Edit: "

_Text = tuple[int, str]


def write_take_back(number: int, lines: int, round_: int = 0) -> list[str]:
    reroll = f"re-roll from round {round_}, and " if round_ else ""
    return [f"Correction {number}: {reroll}take back {lines} line{'s' * (lines != 1)}"]


def write_edit(number: int, changes: Iterable[str]) -> list[str]:
    return [f"Correction {number}: {_EDIT}", *(f"  {_CHANGE}{change}" for change in changes)]


def read_export(rules: Rules, lines: Iterable[_Text]) -> Iterator[Line]:
    """An export's body, with a bookmark before each line that a correction goes back to."""
    script = list(_ExportReader(rules, lines).read())
    wanted = {line.item.to for line in script if isinstance(line.item, TakeBack | Reroll)}
    for line in script:
        if line.number in wanted:
            wanted.remove(line.number)
            yield Line(line.number, Bookmark(line.number))
        yield line


class _ExportReader:
    """After a correction, lines stand under the heading that it went back to."""

    def __init__(self, rules: Rules, lines: Iterable[_Text]) -> None:
        self._rules, self._lines = rules, iter(lines)
        self._ahead: _Text | None = None
        self._numbers: list[int] = []
        """Of the lines so far. Blank lines and comments do not count."""
        self._read: dict[int, tuple[Phase, Line]] = {}
        self._phase = Phase.RESEARCH

    def read(self) -> Iterator[Line]:
        for count in range(1, limits.CORRECTIONS + 2):
            for line in BodyReader(self._rules, self._phase).read(self._orders(), exported=True):
                self._note(line)
                yield line
                if isinstance(line.item, Refusal):
                    return
            if not (opening := self._ahead):
                return
            try:
                yield self._correction(count, *opening)
            except Refusal as refusal:
                refusal.line = refusal.line or opening[0]
                yield Line(refusal.line, refusal)
                return

    def _note(self, line: Line) -> None:
        self._read.setdefault(line.number, (self._phase, line))
        if isinstance(line.item, Section | TurnHeading):
            self._phase = line.item.phase if isinstance(line.item, Section) else Phase.RESEARCH

    def _peek(self) -> _Text | None:
        self._ahead = self._ahead or next(self._lines, None)
        return self._ahead

    def _take(self, line: _Text) -> _Text:
        self._numbers.append(line[0])
        self._ahead = None
        return line

    def _orders(self) -> Iterator[_Text]:
        while (line := self._peek()) and not OPENING.fullmatch(line[1]):
            yield self._take(line)

    def _correction(self, count: int, number: int, text: str) -> Line:
        opening = f"Correction {count}: "
        if count > limits.CORRECTIONS:
            raise Refusal("limit", f"A game has at most {limits.CORRECTIONS} corrections.")
        if not text.startswith(opening):
            raise Refusal("correction", f"Correction {count} should come next.")
        self._take((number, text))
        phase, what = self._phase, text.removeprefix(opening)
        line = Line(number, self._edit(count) if what == _EDIT else self._going_back(count, what))
        self._read[number] = phase, line
        return line

    def _edit(self, count: int) -> Edit:
        changes = []
        while (line := self._peek()) and line[1].startswith(_CHANGE):
            changes.append(self._take(line)[1].removeprefix(_CHANGE))
        return Edit(count, tuple(changes))

    def _going_back(self, count: int, what: str) -> Correction:
        if not (found := _BACK.fullmatch(what)):
            raise Unreadable(
                "correction",
                "A correction reads `take back 3 lines`, "
                f"`re-roll from round 2, and take back 3 lines` or `{_EDIT}`.",
            )
        index = len(self._numbers) - 1 - int(found["lines"])
        if index < 0 or (to := self._numbers[index]) not in self._read:
            raise Refusal("correction", "No order stands so many lines above this one.")
        self._phase, line = self._read[to]
        if not found["round"]:
            return TakeBack(count, to)
        if not isinstance(line.item, Order):
            raise Refusal("correction", f"Line {to} is no order in a battle.")
        return Reroll(count, to, line.item, int(found["round"]))
