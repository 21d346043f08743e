"""From text as people type it to plain, numbered lines. In Allied a `#` begins no comment."""

import re
from collections.abc import Iterator

from fieldpost.referee.notation.text import plain


def numbered(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if words := plain(line).split():
            yield number, "".join(c if c.isprintable() else "?" for c in " ".join(words))


def unbulleted(text: str) -> str:
    return re.sub(r"\A(?:[-+] ?|[0-9]{1,3}[.)] )", "", text)


def uncommented(text: str) -> str:
    return text.partition("//")[0].strip()
