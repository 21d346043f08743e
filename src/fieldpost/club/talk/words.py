"""Members' text: what is accepted, and which parts of it are links."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.urls import reverse

from fieldpost.refusal import Refusal

# Control characters, halves of a character, and the marks that make text run backwards.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
BLANK = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*")
LINKS = re.compile(
    r"""(?P<address>\bhttps?://[^\s<>"]+)|\bgame \#?(?P<game>[1-9][0-9]{0,8})\b(?![.,:][0-9])""",
    re.IGNORECASE,
)
BRACKETS = {")": "(", "]": "["}
check_address = URLValidator(schemes=["http", "https"])


class Piece(NamedTuple):
    text: str
    link: str = ""


def tidy(text: str, what: str, longest: int) -> str:
    """The text as it is stored. A line break counts as one character, as it does for its writer."""
    text = "\n".join(line.rstrip() for line in text.splitlines())
    text = re.sub(r"\n{3,}", "\n\n", UNPRINTABLE.sub("", text)).strip()
    if BLANK.fullmatch(text):
        raise Refusal(what, f"The {what} is empty: write something first.")
    if len(text) > longest:
        raise Refusal(
            what,
            f"The {what} has {len(text):,} characters, and may have {longest:,}. "
            f"Shorten it by {len(text) - longest:,}.",
        )
    return text


def tidy_line(text: str, what: str, longest: int) -> str:
    return tidy(" ".join(text.split()), what, longest)


def pieces(text: str) -> list[Piece]:
    """The whole text, cut where links begin and end. An address is always shown as itself."""
    return [piece for piece in _cut(text) if piece.text]


def _cut(text: str) -> Iterator[Piece]:
    done = 0
    for found in LINKS.finditer(text):
        if found["game"]:
            link = Piece(found[0], reverse("lobby:game", args=[found["game"]]))
        else:
            link = _address(found[0])
        yield Piece(text[done : found.start()])
        yield link
        done = found.start() + len(link.text)
    yield Piece(text[done:])


def _address(text: str) -> Piece:
    """Without the punctuation of the sentence around it."""
    spare = {close: text.count(close) - text.count(opening) for close, opening in BRACKETS.items()}
    while text[-1] in ".,;:!?'’”»" or spare.get(text[-1], 0) > 0:  # noqa: RUF001
        if text[-1] in spare:
            spare[text[-1]] -= 1
        text = text[:-1]
    try:
        check_address(text)
    except ValidationError:
        return Piece(text)
    return Piece(text, text)
