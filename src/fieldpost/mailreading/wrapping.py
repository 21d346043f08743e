"""Putting together the lines that a mail program broke."""

import re
from collections.abc import Sequence

from fieldpost.mailreading.orders import UNIT, begins_an_order, may_be_an_order, tidy

# Programs wrap somewhere between these widths.
NARROWEST, WIDEST = 64, 80

_CANNOT_END = re.compile(r"(?:\b(?:from|to|via|after|by|with|than)|\bf/|=)$", re.I)
_CANNOT_BEGIN = re.compile(r"(?:from|to|via|after round|if attacked|using|vs)\b|f/|=")
_MID_LIST = re.compile(r"(?:[,(+/]|\b(?:and|in|then|lose|least|vs)|(?:[,(:]|\band) ?\d+)$", re.I)
_UNDER_A_TARGET = re.compile(rf"w/|(?:\d+ ?)?{UNIT}(?!.* to ).* (?:f/|from )", re.I)
_TARGET = re.compile(r"[^()]{2,40}\([^()]*\):?$")
_WHOLE_MOVE = re.compile(r" from .+ to | f/", re.I)


def unflowed(text: str, *, delete_space: bool) -> list[str]:
    """The lines of a format=flowed text (RFC 3676)."""
    paragraphs: list[tuple[int, list[str]]] = []
    flowing = False
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if not flowing or depth != paragraphs[-1][0] or words == "-- ":
            paragraphs.append((depth, []))
        flowing = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if flowing and delete_space else words)
    return ["> " * bool(depth) + "".join(pieces) for depth, pieces in paragraphs]


def was_full(line: str, following: str) -> bool:
    """Whether the next word would not have fitted on the line."""
    width, word = len(line.rstrip()), tidy(following).partition(" ")[0]
    return width <= WIDEST and width + 1 + len(word) > NARROWEST


def may_run_on(line: str, following: str) -> bool:
    return was_full(line, following) or bool(_CANNOT_END.search(tidy(line)))


def unwrapped(lines: Sequence[str]) -> list[str]:
    """Join the halves of orders that were wrapped with nothing to show for it."""
    joined: list[list[str]] = []
    in_an_order = False
    for at, line in enumerate(lines):
        if (
            in_an_order
            and line.strip()
            and _continues(joined[-1][-1], line, lines[at + 1 : at + 3])
        ):
            joined[-1].append(line.strip())
        else:
            joined.append([line.rstrip()])
            in_an_order = may_be_an_order(line) or _is_in_brackets(line)
    return [" ".join(pieces) for pieces in joined]


def _continues(before: str, line: str, following: Sequence[str]) -> bool:
    last, words = tidy(before[-WIDEST:]), tidy(line)
    if "#" not in last and (_CANNOT_END.search(last) or _CANNOT_BEGIN.match(words)):
        return True
    if not was_full(before, line):
        return False
    if "#" not in last and _MID_LIST.search(last):
        # Some players end every order with a comma.
        return not (_WHOLE_MOVE.search(last) and _WHOLE_MOVE.search(words))
    if _is_in_brackets(before) and ")" in line.partition("(")[0]:
        return True
    below = next((tidy(line) for line in following if line.strip()), "")
    return not (begins_an_order(line) or _TARGET.match(words) or _heads(words, below))


def _is_in_brackets(line: str) -> bool:
    """Counting them would not do: a list's `1)` closes none."""
    return line.rfind("(") > line.rfind(")")


def _heads(words: str, below: str) -> bool:
    """A territory on a line of its own, with its attackers under it."""
    return bool(_UNDER_A_TARGET.match(below)) and not may_be_an_order(words)
