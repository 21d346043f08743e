"""From text as people type it to plain, numbered lines. In Allied a `#` begins no comment."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from fieldpost.referee.notation.text import plain
from fieldpost.refusal import Refusal


def numbered(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if words := plain(line).split():
            yield number, "".join(c if c.isprintable() else "?" for c in " ".join(words))


def unbulleted(text: str) -> str:
    """A dash that touches a number is its sign."""
    return re.sub(r"\A(?:-(?![0-9]) ?|\+ ?|[0-9]{1,3}[.)] )", "", text)


def split(text: str, marks: str) -> list[str]:
    """The parts between some marks. Those in brackets do not count."""
    parts = re.findall(rf"(?:\([^()]*\)|[^{marks}])+", text)
    return [part.strip() for part in parts if part.strip()]


@contextmanager
def blaming(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.line = refusal.line or line
        raise


def uncommented(text: str) -> str:
    return text.partition("//")[0].strip()
