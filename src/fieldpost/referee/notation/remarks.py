"""What stands around the orders of a hand-written turn: bullets, remarks and prose."""

import re
from collections.abc import Iterator

from fieldpost.referee.notation.names import UNIT_NAMES, names_a_space
from fieldpost.referee.notation.spelling import note
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.rules import Rules

_BULLET = re.compile(
    r"(?:[-*+\u00b7\u25aa\u25cf\u25e6](?: |(?=[a-z]))|(?:\( ?)?(?:[0-9]{1,3}|[a-z]) ?\.?\) ?"
    r"|[0-9]{1,3} ?\.(?: |(?=[a-z]))){1,2}(?=.)",
    re.I,
)
_STRAY_SPACE = re.compile(r" (?=[,:;]|\.(?: |$))|(?<=\b[wf]) (?=/)", re.I)
_ASIDE = re.compile(r"(?:notes?|remarks?|comments?|n\.?b\.?|p\.?s\.?):.*|(?:etc[. ]*)+", re.I)
_ORDER_WORDS = re.compile(
    r"\b(?:retreat|withdraw|submerg|bombard|intercept|resign|surrender|o\.?o\.?l\b|f/|w/)|^via ",
    re.I,
)
_EVERYDAY_WORDS = frozenset(("man", "men", "car", "bat", "ca", "complex"))
_PART_OF_A_MOVE = re.compile(
    r"(?:(?:blitz\w* )?(?:via|through|thru)|blitzing) .+|bombing|escort(?:ing)?|sbr"
    r"|(?:strategic )?(?:bombing )?raid|strategic bombing",
    re.I,
)
_CARGO = re.compile(r"(?:[a-z]+ ){0,2}[0-9]+ ?(?!ipc|each)[a-z].*|empty|damaged|", re.I)


def tidy(text: str) -> str:
    """Without a list's number or bullet, and without spaces before punctuation."""
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return _STRAY_SPACE.sub("", text)


def without_remarks(text: str) -> tuple[str, list[str]]:
    """A line without the remarks in its brackets, and those. Cargo and routes are no remarks."""
    if "(" not in text and "[" not in text:
        return text, []
    kept, remarks, start = [], [], 0
    for opening, end in _brackets(text):
        before, words = text[start:opening], text[opening + 1 : end].strip()
        closed = end < len(text)
        if _is_cargo(before, words, text[end + 1 : end + 7]):
            kept.append(before + (f"({words})" if closed else text[opening:]))
        elif before.strip() and _PART_OF_A_MOVE.fullmatch(words):
            kept.append(f"{before} {words} ")
        elif not closed and sounds_like_an_order(words):
            kept.append(before + text[opening:])  # It may have swallowed the rest of an order.
        else:
            kept.append(before + " ")
            remarks.append(words)
        start = end + 1
    return _STRAY_SPACE.sub("", " ".join("".join([*kept, text[start:]]).split())), remarks


def point_out(remarks: list[str]) -> None:
    """A remark is passed over in silence, unless it could have been meant as an order."""
    if doubtful := next(filter(sounds_like_an_order, remarks), None):
        note(f"{quoted(doubtful)} is in brackets, so it was taken as a remark and not played.")


def is_aside(text: str) -> bool:
    """Prose that says of itself that it is prose."""
    return bool(_ASIDE.fullmatch(text))


def is_prose(rules: Rules, text: str) -> bool:
    """Words that have nothing of an order about them: no unit, no space and no manoeuvre."""
    return not sounds_like_an_order(text) and not names_a_space(rules, text)


def sounds_like_an_order(text: str) -> bool:
    return bool(_ORDER_WORDS.search(text)) or names_a_unit(text)


def names_a_unit(text: str) -> bool:
    words = set(re.findall(r"[a-z]+", text.lower())) - _EVERYDAY_WORDS
    return any(map(UNIT_NAMES.whole, words))


def _brackets(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost bracket opens and closes. One left open runs to the end of the line."""
    depth = opening = 0
    for mark in re.finditer(r"[][()]", text):
        if mark[0] in "([":
            opening = opening if depth else mark.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield opening, mark.start()
    if depth:
        yield opening, len(text)


def _is_cargo(before: str, words: str, after: str) -> bool:
    ship = re.search(r"([0-9] ?)?([a-z]+)(?: x ?[0-9]+)? ?$", before[-30:], re.I)
    if not ship:
        return False
    # A ship's name may be cut short or misspelt, but then it has a count and an origin.
    counted = ship[1] and re.match(r"(?i) ?(?:from|f/|,)", after)
    if not counted and not UNIT_NAMES.whole(ship[2]):
        return False
    return bool(_CARGO.fullmatch(words)) or names_a_unit(words)
