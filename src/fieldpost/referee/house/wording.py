"""One wording of a line, such as `aid {cash:number} to {ally:power}`: read, written and shown.

Square brackets hold what may be left out, and `(s)` a plural after a number.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from fieldpost.referee import limits
from fieldpost.referee.house.slots import Slot, loosely, slot_of
from fieldpost.referee.rules import Rules

Values = Mapping[str, Any]
"""What stands in a line's blanks, by their names. One that is left out has no entry."""

PLURAL = "(s)"


class Blank(NamedTuple):
    name: str
    slot: Slot


class _Stretch(NamedTuple):
    pieces: tuple[str | Blank, ...]
    optional: bool

    def is_in(self, values: Values) -> bool:
        return all(piece.name in values for piece in self.pieces if isinstance(piece, Blank))


class Wording:
    def __init__(self, template: str) -> None:
        self._template = template

    @cached_property
    def _stretches(self) -> list[_Stretch]:
        parts = re.split(r"\[(.*?)\]", self._template)
        return [_Stretch(tuple(_pieces(part)), n % 2 == 1) for n, part in enumerate(parts) if part]

    @cached_property
    def _blanks(self) -> dict[str, Slot]:
        return dict(p for one in self._stretches for p in one.pieces if isinstance(p, Blank))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        groups = (
            f"(?:{''.join(map(_pattern_of, one.pieces))}){'?' * one.optional}"
            for one in self._stretches
        )
        return re.compile("".join(groups), re.I)

    def _match(self, text: str) -> re.Match[str] | None:
        # Several open blanks can be tried in very many ways, so only short lines are.
        return self._pattern.fullmatch(text) if len(text) <= limits.RULE_LINE_CHARACTERS else None

    def fits(self, text: str) -> bool:
        """By its shape alone."""
        return bool(self._match(text))

    def begins_like(self, text: str) -> bool:
        """Whether a text opens with the same word."""
        word = re.match(r"[\w-]+", self._template)
        return bool(word and re.match(rf"{loosely(word[0])}\b", text, re.I))

    def read(self, rules: Rules, text: str) -> Values | None:
        if not (found := self._match(text)):
            return None
        given = ((name, slot) for name, slot in self._blanks.items() if found[name])
        return {name: slot.read(rules, found[name]) for name, slot in given}

    def holds(self, values: Values) -> bool:
        """Whether just these values can be written in it."""
        needed = (one for one in self._stretches if not one.optional)
        return values.keys() <= self._blanks.keys() and all(one.is_in(values) for one in needed)

    def pieces(self, values: Values) -> Iterator[str | Blank]:
        return (piece for one in self._stretches if one.is_in(values) for piece in one.pieces)

    def write(self, values: Values) -> str:
        text, last = "", None
        for piece in self.pieces(values):
            if isinstance(piece, Blank):
                last = values[piece.name]
                text += piece.slot.write(last)
            else:
                text += piece.replace(PLURAL, "s" * (last != 1))
        return text

    def __str__(self) -> str:
        """As a reference shows it."""
        shown = re.sub(r"\{\w+:(.*?)\}", lambda blank: slot_of(blank[1]).blank, self._template)
        return shown.replace("[ ", " [")


def _pieces(text: str) -> Iterator[str | Blank]:
    for n, part in enumerate(re.split(r"\{(.*?)\}", text)):
        if n % 2:
            name, _, kind = part.partition(":")
            yield Blank(name, slot_of(kind))
        elif part:
            yield part


def _pattern_of(piece: str | Blank) -> str:
    if isinstance(piece, Blank):
        return f"(?P<{piece.name}>{piece.slot.pattern})"
    pattern = "s?".join(map(loosely, piece.split(PLURAL)))
    return pattern.replace(r":\ ", ": ?").replace(r"\ at\ ", " (?:at|in) ")
