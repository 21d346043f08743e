"""The blanks in a rule's wording: how each kind is read and written."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from fieldpost.referee.notation.armies import read_lots, write_lots
from fieldpost.referee.notation.names import (
    NUMBER,
    number,
    read_power,
    read_space,
    read_technology,
)
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Refusal, Unreadable


class Slot(NamedTuple):
    pattern: str
    read: Callable[[Rules, str], Any]
    write: Callable[[Any], str]
    blank: str
    """What stands for it in a reference."""


class Posting(NamedTuple):
    """Units, and the space that they are in or go to."""

    units: tuple[Lot, ...]
    space: str


class OtherKind(Refusal):
    """The line is for other units than this wording is, so another rule's may fit."""


def slot_of(kind: str) -> Slot:
    """A name in `SLOTS`; `N arm` for a count of one kind; or else words to choose from, `a|b`."""
    if kind in SLOTS:
        return SLOTS[kind]
    if kind.startswith("N "):
        return _count_of(kind[2:])
    words = {_bare(word): word for word in kind.split("|")}
    pattern = "|".join(map(loosely, words.values()))
    return Slot(pattern, lambda _, text: words[_bare(text)], str, kind)


def loosely(words: str) -> str:
    """A pattern for words, in which a hyphen may be a space or be left out."""
    marks = {"-": "[ -]?", ":": " ?:", ",": ",?"}
    return "".join(marks.get(letter) or re.escape(letter) for letter in words)


def _bare(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _count_of(kind: str) -> Slot:
    def read(rules: Rules, text: str) -> int:
        lots = read_lots(rules, text)
        if any(lot != Lot(lot.count, kind) for lot in lots):
            raise OtherKind("order", f"That line is for {kind}, not for {write_lots(lots)}.")
        return sum(lot.count for lot in lots)

    return Slot(_WORDS, read, lambda count: f"{count} {kind}", f"N {kind}")


def read_postings(rules: Rules, text: str) -> tuple[Posting, ...]:
    """As in `Germany 2 inf in Libya; 1 arm in Poland`. A power holds until another is named."""
    units, *stretches = re.split(r"(?i) (?:in|at) ", text)
    postings, power = [], None
    for stretch in stretches:
        space, *following = re.split(r"(?i)[,;] ?(?:and )?| and ", stretch, maxsplit=1)
        lots = []
        for lot in read_lots(rules, units):
            power = lot.power or power
            lots.append(Lot(lot.count, lot.kind, power, lot.cargo, lot.damaged))
        postings.append(Posting(tuple(lots), read_space(rules, space)))
        units = following[0] if following else ""
    if units.strip():
        raise Unreadable("order", f"Say where {quoted(units)} is, as in `2 inf in Libya`.")
    return tuple(postings)


def _write_postings(postings: Iterable[Posting]) -> str:
    return "; ".join(f"{write_lots(units)} in {space}" for units, space in postings)


def _several(read: Callable[[Rules, str], str], blank: str) -> Slot:
    def read_all(rules: Rules, text: str) -> tuple[str, ...]:
        names = filter(str.strip, re.split(r"(?i),| and | or ", text))
        return tuple(read(rules, name.strip()) for name in names)

    return Slot(_WORDS, read_all, ", ".join, blank)


_WORDS = "[^:]+?"

SLOTS = {
    "number": Slot(NUMBER, lambda _, text: number(text), str, "N"),
    "space": Slot(_WORDS, read_space, str, "SPACE"),
    "spaces": _several(read_space, "SPACES"),
    "power": Slot(_WORDS, read_power, str, "POWER"),
    "units": Slot(_WORDS, read_lots, write_lots, "UNITS"),
    "postings": Slot(_WORDS, read_postings, _write_postings, "UNITS in SPACE"),
    "technologies": _several(read_technology, "TECHNOLOGIES"),
    "word": Slot(_WORDS, lambda _, text: "-".join(text.lower().split()), str, "NAME"),
}
